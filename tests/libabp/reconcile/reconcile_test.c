#include "abp/reconcile.h"
#include "reconcile/import.h"
#include "support/import.h"
#include "verify/verifier.h"

#define HOST_BOUND "/h/host_bounds/"
#define UNSIGNED_BLUEPRINT "/b/signatures"

static abp_verifier *verifier;
static abp_result *result;

static void set_up(void)
{
    verifier = abp_verifier_new(NULL);
    result = abp_result_new(NULL);
}

static void tear_down(void)
{
    abp_verifier_free(verifier);
    abp_result_free(result);
}

TestSuite(reconcile, .init = set_up, .fini = tear_down);

static abp_status reconcile_texts(abp_span blueprint, abp_span deployment, abp_span host)
{
    return abp_reconcile(verifier, blueprint.data, blueprint.size, deployment.data, deployment.size,
                         host.data, host.size, result);
}

static abp_status reconcile_host(abp_span host)
{
    return reconcile_texts(test_file("examples/blueprint.json"),
                           test_file("examples/deployment.json"), host);
}

/* Edits the examples, as the members b, d and h, and then seals and binds them again. */
static abp_status reconcile(const char *edits)
{
    const abp_json *all =
        test_edits(test_json(test_format(
                       "{'b':%s,'d':%s,'h':%s}", test_text(test_file("examples/blueprint.json")),
                       test_at(test_deployment(""), ""), test_at(test_host(""), ""))),
                   edits);
    abp_span blueprint = test_sealed(&abp_blueprint, test_json(test_at(all, "/b")));
    const abp_json *deployment =
        test_edit(test_json(test_at(all, "/d")), "/blueprint_release/content_digest",
                  test_at(test_json(test_text(blueprint)), "/content_digest"));
    return reconcile_texts(blueprint, test_sealed(&abp_deployment, deployment),
                           abp_span_of(test_at(all, "/h")));
}

static const char *summary(abp_status status)
{
    if (status != ABP_INVALID)
        return abp_status_text(status);
    return test_format("%s %s in %s", abp_result_code(result), abp_result_subject(result),
                       abp_result_input(result));
}

static const char *outcome(const char *edits)
{
    return summary(reconcile(edits));
}

static const char *evidence_at(const char *pointer)
{
    size_t size;
    const char *json = abp_result_evidence(result, pointer, &size);
    return json ? test_text((abp_span){json, size}) : "nothing";
}

Test(reconcile, gives_the_examples_their_evidence)
{
    cr_assert_eq(reconcile_host(test_file("examples/host.json")), ABP_OK);
    const test_row rows[] = {
        {"/protocol_revision", "1"},
        {"/effective_bounds/max_tokens", "30000"},
        {"/clamps/1", "{'acknowledged':false,'class':'operational','effective':60000,'field':"
                      "'max_elapsed_ms','requested':120000,'source':'host','unit':'millisecond'}"},
        {"/clamps/3", "nothing"},
        {"/checks/11", "{'detail':{'key_ids':['publisher']},'subject':['blueprint'],'surface':"
                       "'signatures','verified':true}"},
        {"/checks/12/detail", "'no_signatures_present'"},
        {"/checks/13/detail", "{'checked':['release_binding','binding_completeness',"
                              "'effect_recovery','binding_staleness','binding_descriptors'],"
                              "'not_verified':[]}"},
        {"/checks/17/detail/unit", "'token'"},
    };
    test_rows(evidence_at, rows, ABP_COUNT(rows));
    cr_expect_str_eq(abp_result_blueprint_id(result), "com.example/refund-desk");
    cr_expect_not_null(abp_result_signer_key(result, 0));
    cr_expect_str_eq(abp_result_not_verified(result, 10), "extensions");
    cr_expect_str_eq(abp_result_not_verified(result, 11), "signatures");
    cr_expect_null(abp_result_not_verified(result, 12));
}

Test(reconcile, lists_what_it_retained_acknowledged_and_skipped)
{
    cr_assert_eq(reconcile(UNSIGNED_BLUEPRINT
                           ";/h/keys;/h/observations/max_attestation_age_ms=null"
                           ";/b/extensions/optional={'a.b/known':1,'a.b/new':1}"
                           ";/d/extensions/optional={'a.b/known':1}"
                           ";/h/support/registry={'a.b/known':{}};/h/observations/now=null"
                           ";/h/protected_clamp='acknowledge';" HOST_BOUND
                           "disclosure_ceiling='none';" HOST_BOUND "max_depth=1"),
                 ABP_OK);
    const test_row rows[] = {
        {"/optional_extensions_retained", "['a.b/known']"},
        {"/checks/6", "{'detail':'quarantined','subject':['a.b/new'],'surface':'extensions',"
                      "'verified':false}"},
        {"/checks/8/detail", "'retained'"},
        {"/clamps/0", "{'acknowledged':true,'class':'protected','effective':'none','field':"
                      "'disclosure_ceiling','requested':'full','source':'host','unit':'ordinal'}"},
        {"/clamps/2/unit", "'count'"},
        {"/not_verified/10", "'extensions'"},
        {"/not_verified/12", "'bind'"},
        {"/not_verified/13", "'binding_staleness'"},
        {"/not_verified/14", "nothing"},
    };
    test_rows(evidence_at, rows, ABP_COUNT(rows));
}

Test(reconcile, takes_each_stage_over_both_artifacts_before_the_next)
{
    const test_row rows[] = {
        {"/b/x=1;/d/protocol_revision=2",
         "protocol_revision_unsupported ['deployment','protocol_revision'] in deployment"},
        {"/b/producer/toolchain='//x';/d/x=1", "unknown_member ['deployment'] in deployment"},
        {"/b/producer/toolchain='//x'", "forbidden_portable_value ['blueprint'] in blueprint"},
        {"/b/release_number=2", "digest_mismatch ['blueprint','signatures',0] in blueprint"},
        {"/h/keys", "signature_key_unsupported ['blueprint','signatures',0] in blueprint"},
        {UNSIGNED_BLUEPRINT ";/b/release_number=2;" HOST_BOUND "disclosure_ceiling='none'",
         "binding_incomplete ['deployment'] in deployment"},
        {HOST_BOUND "disclosure_ceiling='none'",
         "protected_bound_clamp_denied ['disclosure_ceiling'] in host"},
        {"/d/host_bounds/classification_ceiling='public'",
         "protected_bound_clamp_denied ['classification_ceiling'] in deployment"},
    };
    test_rows(outcome, rows, ABP_COUNT(rows));
    cr_expect_str_eq(evidence_at(""), "nothing");
}

Test(reconcile, denies_bytes_before_anything_else)
{
    abp_span host = test_file("examples/host.json");
    abp_span empty = abp_span_of("{}");
    test_same(summary(reconcile_texts(empty, abp_span_of("{ }"), host)),
              "non_canonical_bytes [] in deployment", "space");
    test_same(summary(reconcile_texts(empty, abp_span_of("[]"), host)),
              "invalid_type ['deployment'] in deployment", "root");
    test_same(summary(reconcile_texts(empty, empty, host)),
              "invalid_type ['blueprint'] in blueprint", "no digest");
}

/* The deployment has a critical extension with this body, and the host its schema. */
static const char *outcome_with_extension(const char *schema, const char *body)
{
    abp_digest pin = abp_digest_of(ABP_DOMAIN_EXTENSION_SCHEMA, test_bytes(test_json(schema)));
    return outcome(test_format("/d/extensions/critical={'a.b/c':%s};/h/support/schemas={'a.b/c':%s}"
                               ";/h/support/registry={'a.b/c':{'criticality':'critical',"
                               "'schema_digest':'%s'}}",
                               body, schema, pin.text));
}

Test(reconcile, does_not_scan_a_critical_body_that_has_passed_its_schema)
{
    cr_expect_str_eq(outcome_with_extension("true", "{'url':'https://example.com'}"), "valid");
}

/* Each link reaches the next in two ways, so there are 2^60 paths to the last. */
Test(reconcile, evaluates_a_shared_schema_once, .timeout = 60)
{
    const char *links = "'60':{'type':'object'}";
    for (int i = 0; i < 60; i++)
        links = test_format("%s,'%d':{'$ref':'#/$defs/%d','oneOf':[{'$ref':'#/$defs/%d'}]}", links,
                            i, i + 1, i + 1);
    const char *schema = test_format("{'$ref':'#/$defs/0','$defs':{%s}}", links);
    cr_expect_str_eq(outcome_with_extension(schema, "{}"), "valid");
    test_same(outcome_with_extension(schema, "[]"), "invalid_type ['deployment'] in deployment",
              "an array");
}

#define PROCEDURE_INPUTS                                                                           \
    "/h/procedure={'accepted_profiles':[],'attempt':" TEST_DIGEST_A                                \
    ",'execution_boundary':" TEST_DIGEST_A ",'import_point':'returned','inventory':{'builds':[],"  \
    "'instances':[],'attempt':" TEST_DIGEST_A ",'manifest_digest':" TEST_DIGEST_A "}}"

Test(reconcile, refuses_a_host_file_in_which_a_slip_could_skip_a_check)
{
    const char *const slips[] = {
        "/h/observations/now=1793707200",
        "/h/observations/now='2026-11-03T12:00:00+01:00'",
        "/h/observations/max_attestation_age_ms='1'",
        "/h/observations/max_attestation_age_ms=-1",
        "/h/observations/max_age=1",
        "/h/observations/observed/orders.read='sha-256:x'",
        "/h/observation={}",
        "/h/protected_clamp=true",
        "/h/keys/0/key='AAAA'",
        "/h/support/revisions=['1']",
        HOST_BOUND "classification_ceiling/markers",
        HOST_BOUND "max_cost/cents=1",
        PROCEDURE_INPUTS ";/h/procedure/children=[{}]",
        PROCEDURE_INPUTS ";/h/procedure/inventory/builds=[{}]",
        PROCEDURE_INPUTS ";/h/procedure/inventory/instances=[{}]",
    };
    cr_assert_eq(reconcile(PROCEDURE_INPUTS), ABP_OK);
    for (size_t i = 0; i < ABP_COUNT(slips); i++)
        test_same(outcome(slips[i]), "bad argument", slips[i]);
    cr_expect_eq(reconcile_host(abp_span_of("\xEF\xBB\xBF\r\n {}")), ABP_BAD_ARGUMENT);
    cr_expect_str_eq(abp_result_message(result),
                     "host file, line 2, column 2: a required member is missing: host_bounds");
}

Test(reconcile, takes_keys_support_and_limits_from_the_verifier)
{
    const char *needs_field = "/h/support;/d/required_core_fields=['lifecycle']";
    const char *support = "{\"core_fields\":[\"lifecycle\"]}";
    abp_span key = test_file("examples/publisher.jwk");
    cr_expect_eq(reconcile(needs_field), ABP_INVALID);
    cr_assert_eq(abp_verifier_load_support(verifier, support, strlen(support)), ABP_OK);
    cr_expect_eq(reconcile(needs_field), ABP_OK);

    cr_expect_eq(reconcile(UNSIGNED_BLUEPRINT ";/h/keys"), ABP_OK);
    cr_expect_eq(reconcile(UNSIGNED_BLUEPRINT), ABP_UNMET);
    cr_assert_eq(abp_verifier_load_keys(verifier, key.data, key.size, NULL), ABP_OK);
    cr_expect_eq(reconcile("/h/keys"), ABP_OK);
    cr_expect_eq(reconcile(UNSIGNED_BLUEPRINT ";/h/keys"), ABP_UNMET);
    cr_expect_str_eq(evidence_at(""), "nothing");
    abp_verifier_allow_unsigned(verifier, true);
    cr_expect_eq(reconcile(UNSIGNED_BLUEPRINT), ABP_OK);

    abp_verifier_set_limit(verifier, "bytes", 100);
    test_same(outcome(""), "ceiling:bytes [] in blueprint", "limit");
}

static const char *demanded(const char *edits)
{
    abp_status status = reconcile(edits);
    cr_expect(status == ABP_OK || status == ABP_UNMET, "%s", edits);
    return status == ABP_OK ? abp_result_lifecycle_state(result) : abp_result_message(result);
}

Test(reconcile, is_unmet_if_the_deployment_is_retired_or_a_tool_was_left_unobserved)
{
    const char *unobserved = "tools were observed, but a bound one is unobserved";
    const test_row rows[] = {
        {"", "active"},
        {"/d/lifecycle={'state':'draft'}", "draft"},
        {"/d/lifecycle/state='retired';/d/lifecycle/retired_at='2026-11-03T10:00:00Z'",
         "the deployment is retired"},
        {"/h/observations/observed", "active"},
        {"/h/observations/observed/orders.read", unobserved},
        {"/h/observations/observed={}", unobserved},
        {"/h/observations/observed={};/d/tool_bindings=[]", "active"},
    };
    test_rows(demanded, rows, ABP_COUNT(rows));
}

Test(reconcile, needs_a_time_for_an_age_limit_and_prefers_the_verifiers)
{
    const long long attested = 1793692800; /* 2026-11-03T08:00:00Z */
    cr_expect_eq(reconcile("/h/observations/now"), ABP_BAD_ARGUMENT);
    cr_expect(strstr(abp_result_message(result), "abp_verifier_set_time"));
    cr_assert_eq(abp_verifier_set_time(verifier, attested + 86400), ABP_OK);
    cr_expect_eq(abp_verifier_set_time(verifier, attested * 1000), ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_verifier_set_time(NULL, attested), ABP_BAD_ARGUMENT);
    cr_expect_eq(reconcile("/h/observations/now"), ABP_OK);
    cr_assert_eq(abp_verifier_set_time(verifier, attested + 86401), ABP_OK);
    test_same(outcome(""), "binding_attestation_stale ['deployment'] in deployment", "later");
    cr_assert_eq(abp_verifier_set_time(verifier, 0), ABP_OK);
    cr_expect_eq(reconcile("/h/observations"), ABP_OK);
}

Test(reconcile, counts_an_offset_in_the_host_file_from_its_first_byte)
{
    const char *host = test_format(
        "\xEF\xBB\xBF%s", test_at(test_host("/host_bounds/disclosure_ceiling='none'"), ""));
    cr_assert_eq(reconcile_host(abp_span_of(host)), ABP_INVALID);
    cr_expect_eq(host + abp_result_offset(result), strstr(host, "\"none\",\"effect_impact"));
}

Test(reconcile, takes_no_bytes_for_an_empty_input_as_verify_does)
{
    abp_span host = test_file("examples/host.json");
    test_same(summary(reconcile_texts(ABP_NO_SPAN, ABP_NO_SPAN, host)),
              "invalid_syntax [] in blueprint", "empty");
    cr_expect_eq(reconcile_texts((abp_span){NULL, 1}, ABP_NO_SPAN, host), ABP_BAD_ARGUMENT);
}

Test(reconcile, has_room_for_all_that_the_grammar_admits)
{
    const abp_rule *profile = &abp_rules[abp_rules[ABP_RULE_PROCEDURE].fields[0].rule];
    abp_rule_id roles = profile->fields[abp_span_find(abp_span_of("roles"), profile->words)].rule;
    cr_expect_eq(abp_rules[roles].most, ABP_MAX_ROLES);
    cr_expect_eq(abp_rules[ABP_RULE_SIGNATURES].most, ABP_MAX_SIGNATURES);
    cr_expect_eq(abp_rules[ABP_RULE_BOUND_SET].field_count, ABP_BOUND_COUNT);
}

Test(reconcile, refuses_null_arguments_and_revocations_alone)
{
    abp_span trust = test_quoted("{'revoked':{'digests':[" TEST_DIGEST_A "]}}");
    cr_expect_eq(abp_reconcile(NULL, "", 0, "", 0, "", 0, result), ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_reconcile(verifier, "", 0, "", 0, "", 0, NULL), ABP_BAD_ARGUMENT);
    cr_expect_eq(reconcile_host(ABP_NO_SPAN), ABP_BAD_ARGUMENT);
    cr_expect_null(abp_result_evidence(NULL, "", NULL));
    cr_assert_eq(abp_verifier_load_trust(verifier, trust.data, trust.size), ABP_OK);
    cr_expect_eq(reconcile("/h/keys"), ABP_BAD_ARGUMENT);
}

/* Wherever memory runs out, a denial must not turn into a pass, nor a pass into a denial. */
Test(reconcile, reports_lack_of_memory_and_no_verdict)
{
    const char *const hosts[] = {"", "/observations/observed/orders.read=" TEST_DIGEST_A};
    abp_span blueprint = test_file("examples/blueprint.json");
    abp_span deployment = test_file("examples/deployment.json");
    for (size_t i = 0; i < ABP_COUNT(hosts); i++) {
        abp_span host = test_bytes(test_host(hosts[i]));
        abp_status status = ABP_NO_MEMORY;
        for (size_t budget = 0; status == ABP_NO_MEMORY; budget += 64) {
            verifier->work.budget = budget;
            status = reconcile_texts(blueprint, deployment, host);
        }
        cr_expect_eq(status, i ? ABP_INVALID : ABP_OK);
        cr_expect(i || strcmp(evidence_at("/not_verified/11"), "\"signatures\"") == 0);
    }
}
