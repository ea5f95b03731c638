/* Findings, as a program gets them from the public calls. */
#include "abp/author.h"
#include "abp/reconcile.h"
#include "abp/report.h"
#include "libabp/verify/common.h"
#include "support/import.h"

#define OTHER_DIGEST "sha-256:AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"

TestSuite(explain, .init = api_start, .fini = api_stop);

static const char *explained(abp_span bytes)
{
    abp_status plain = abp_verify(api_verifier, ABP_BLUEPRINT, BYTES(bytes), api_result);
    cr_expect_eq(abp_explain(api_verifier, ABP_BLUEPRINT, BYTES(bytes), api_result), plain);
    cr_expect_eq(abp_result_status(api_result), plain);
    return api_findings();
}

Test(explain, gives_a_misspelt_member_its_place_and_the_name_that_was_meant)
{
    abp_span bytes = api_example("/ceilings/max_dept=1");
    size_t column = 1 + bytes.size - abp_span_from(bytes, "\"max_dept\"").size;
    cr_expect_str_eq(explained(bytes),
                     test_format("unknown_member at '/ceilings/max_dept' 1:%zu", column));
    const abp_finding *finding = abp_result_finding(api_result, 0);
    cr_expect_eq(finding->severity, ABP_DENIAL);
    cr_expect_str_eq(finding->message,
                     "ceilings.max_dept: the object has no member with this name");
    cr_expect(strstr(finding->help, "did you mean max_depth?"));
    cr_expect_str_eq(abp_result_message(api_result), "the object has no member with this name");
}

Test(explain, writes_a_pointer_as_rfc_6901_does_and_leaves_a_secret_out_of_it)
{
    static const test_row rows[] = {
        {"{'a/b~':[0,{'\\u0061':1,'a':2}]}", "/a~1b~0/1/a"},
        {"{'a':{'zq9zq9zq9zq9zq9zq9zq9zq9zq9zq9zq':[tru]}}", "/a"},
        {"{'a':{'\\u0000':[tru]}}", "/a"},
    };
    for (size_t i = 0; i < ABP_COUNT(rows); i++) {
        explained(test_quoted(rows[i].input));
        cr_expect_str_eq(abp_result_finding(api_result, 0)->pointer, rows[i].outcome);
    }
}

Test(explain, lists_every_unmet_demand_where_verifying_gives_the_first)
{
    abp_span trust = test_quoted("{'pins':{'a/b':[" TEST_DIGEST_A "]}}");
    abp_span bytes = api_example("/signatures");
    api_demand_publisher(api_verifier);
    cr_assert_eq(abp_verifier_load_trust(api_verifier, BYTES(trust)), ABP_OK);
    cr_assert_eq(abp_verifier_expect_digest(api_verifier, OTHER_DIGEST), ABP_OK);
    cr_expect_str_eq(explained(bytes), "unsigned to allow_unsigned; untrusted; pin");
    cr_expect_eq(abp_verify(api_verifier, ABP_BLUEPRINT, BYTES(bytes), api_result), ABP_UNMET);
    cr_expect_str_eq(api_findings(), "unsigned");
    cr_expect(strstr(abp_result_report(api_result, ABP_AS_JSON, NULL, 0),
                     "\"unmet\":[{\"rule\":\"unsigned\""));
}

Test(explain, holds_an_expected_digest_until_it_is_replaced)
{
    cr_assert_eq(abp_verifier_expect_digest(api_verifier, OTHER_DIGEST), ABP_OK);
    cr_expect_eq(abp_verifier_expect_digest(api_verifier, ""), ABP_BAD_ARGUMENT);
    cr_expect_str_eq(api_verify(api_example("")), "unmet");
    cr_assert_eq(abp_verifier_expect_digest(api_verifier, api_example_digest()), ABP_OK);
    cr_expect_str_eq(api_verify(api_example("")), "valid-");
    cr_expect_str_eq(api_verify(api_example("/release_number=2")), "unmet");
    cr_assert_eq(abp_verifier_expect_digest(api_verifier, NULL), ABP_OK);
    cr_expect_str_eq(api_verify(api_example("/release_number=2")), "valid-");
}

Test(explain, judges_an_import_by_the_same_demands_and_names_each_input)
{
    abp_span blueprint = api_example("/signatures");
    abp_span deployment = test_sealed(
        &abp_deployment,
        test_deployment("/lifecycle/state='retired';/lifecycle/retired_at='2027-01-01T00:00:00Z'"));
    abp_span host = test_bytes(test_host("/observations/observed={}"));
    cr_assert_eq(abp_verifier_load_host(api_verifier, BYTES(host)), ABP_OK);
    cr_assert_eq(abp_verifier_expect_digest(api_verifier, OTHER_DIGEST), ABP_OK);
    cr_assert_eq(
        abp_reconcile(api_verifier, BYTES(blueprint), BYTES(deployment), NULL, 0, api_result),
        ABP_UNMET);
    const char *all = api_findings();
    cr_expect(strstr(abp_result_report(api_result, ABP_AS_TEXT, "b.json", 0),
                     "b.json: unmet: the digest is"));
    cr_expect_str_eq(abp_result_input(api_result), "blueprint");
    cr_expect(strstr(all, "unsigned in blueprint to allow_unsigned; pin in blueprint; retired in "
                          "deployment at '/lifecycle/state' 1:"),
              "%s", all);
    cr_expect(strstr(all, "'/tool_bindings/0/logical_operation'") &&
                  strstr(all, "'/tool_bindings/1/logical_operation'"),
              "%s", all);
}

static abp_status import_for_loaded_host(void)
{
    abp_span blueprint = api_example("");
    abp_span deployment = test_file("examples/deployment.json");
    return abp_reconcile(api_verifier, BYTES(blueprint), BYTES(deployment), NULL, 0, api_result);
}

Test(explain, a_hosts_own_time_comes_before_the_clock_but_never_before_a_time_that_was_set)
{
    const long long much_later = 1900000000;
    abp_span host = test_file("examples/host.json");
    cr_expect_eq(import_for_loaded_host(), ABP_BAD_ARGUMENT);
    cr_assert_eq(abp_verifier_set_time(api_verifier, much_later), ABP_OK);
    cr_assert_eq(abp_verifier_load_host(api_verifier, BYTES(host)), ABP_OK);
    cr_expect_eq(import_for_loaded_host(), ABP_INVALID);
    cr_assert_eq(abp_verifier_set_clock(api_verifier, much_later), ABP_OK);
    cr_expect_eq(import_for_loaded_host(), ABP_OK);
}

Test(explain, a_host_file_drops_no_support_and_replaces_no_other)
{
    abp_span support = test_quoted("{'revisions':[2]}");
    abp_span host = test_bytes(test_host("/support"));
    cr_assert_eq(abp_verifier_load_support(api_verifier, BYTES(support)), ABP_OK);
    cr_assert_eq(abp_verifier_load_host(api_verifier, BYTES(host)), ABP_OK);
    cr_expect_eq(import_for_loaded_host(), ABP_INVALID);
    cr_expect_str_eq(abp_result_code(api_result), "protocol_revision_unsupported");
    cr_expect_eq(abp_verifier_load_host(api_verifier, BYTES(host)), ABP_BAD_ARGUMENT);
}

Test(explain, a_refused_setting_with_its_cause)
{
    abp_span host = test_quoted("{\n  'suport': {}}");
    cr_assert_eq(abp_verifier_load_host(api_verifier, BYTES(host)), ABP_BAD_ARGUMENT);
    cr_expect_str_eq(api_verify(api_example("")), "valid-");
    const abp_finding *finding = abp_verifier_finding(api_verifier);
    cr_expect(finding->severity == ABP_ERROR && finding->place.line == 2 &&
              finding->place.column == 3);
    cr_expect_str_eq(finding->help, "did you mean support?");
    cr_assert_eq(abp_verifier_allow_unsigned(api_verifier, true), ABP_OK);
    cr_expect_null(abp_verifier_finding(api_verifier));
}

Test(explain, an_open_artifact_keeps_its_signers_warnings_and_negotiation)
{
    abp_artifact *noted = api_open(api_example("/extensions/optional={'a/b':1}"));
    api_demand_publisher(api_verifier);
    abp_artifact *signed_one = api_open(api_example(""));
    abp_verifier_free(api_verifier);
    api_verifier = NULL;
    cr_assert_eq(abp_artifact_recall(noted, api_result), ABP_OK);
    cr_expect_str_eq(api_findings(),
                     "other_digest at '/signatures/0'; extension_unknown_optional_retained at "
                     "'/extensions/optional/a~1b'");
    cr_expect_null(abp_result_signer_key(api_result, 0));
    cr_expect_str_eq(abp_artifact_standing(noted, "a/b"), "unregistered");
    cr_expect_null(abp_artifact_standing(noted, "a/c"));
    cr_assert_eq(abp_artifact_recall(signed_one, api_result), ABP_OK);
    cr_expect_str_eq(abp_result_signer_id(api_result, 0, NULL), "publisher");
    cr_expect(abp_result_signer_key(api_result, 0) && abp_result_card(api_result));
}

Test(explain, cbor_only_when_asked_and_with_no_lines)
{
    abp_span json = api_example("/ceilings/max_depth=0");
    abp_span cbor;
    cr_assert_eq(abp_convert(api_verifier, ABP_IN_JSON, ABP_IN_CBOR, BYTES(json), api_result),
                 ABP_OK);
    cr_expect_null(abp_result_report(api_result, ABP_AS_JSON, NULL, 0), "nothing was verified");
    cbor.data = abp_result_output(api_result, &cbor.size);
    cbor = abp_arena_copy(test_arena(), cbor);
    cr_expect_str_eq(explained(cbor), "invalid_encoding 1:1 to read_as");
    cr_expect_eq(abp_verifier_set_encoding(api_verifier, ABP_BLUEPRINT, ABP_IN_MCP_TASK),
                 ABP_BAD_ARGUMENT);
    cr_assert_eq(abp_verifier_set_encoding(api_verifier, ABP_BLUEPRINT, ABP_IN_CBOR), ABP_OK);
    cr_expect_str_eq(explained(cbor), "invalid_constraint at '/ceilings/max_depth'");
}

Test(explain, a_received_card_that_is_not_the_blueprints)
{
    const char *digest = api_example_digest();
    const test_row rows[] = {
        {test_format(
             "\xEF\xBB\xBF{'content_digest': '%s',\r\n'blueprint_id': 'com.example/refund-desk'}",
             digest),
         ""},
        {test_format("{'blueprint_id':'a/b','content_digest':'%s',\n'title':1}", digest),
         "card in card at '/blueprint_id' 1:17 to make_card; card in card at '/title' 2:9 to "
         "make_card"},
        {"{'blueprint_id':'com.example/refund-desk'}", "pin in card at '' 1:1 to make_card"},
        {"{", "invalid_syntax in card at '' 1:2"},
    };
    const abp_status statuses[] = {ABP_OK, ABP_UNMET, ABP_UNMET, ABP_BAD_ARGUMENT};
    abp_artifact *blueprint = api_open(api_example(""));
    for (size_t i = 0; i < ABP_COUNT(rows); i++) {
        abp_span card = test_quoted(rows[i].input);
        cr_expect_eq(abp_check_card(blueprint, BYTES(card), api_result), statuses[i]);
        cr_expect_str_eq(api_findings(), rows[i].outcome);
        cr_expect_eq(abp_result_card(api_result) != NULL, i == 0);
    }
}

Test(explain, a_comparison_by_the_rule_that_it_fails)
{
    abp_artifact *first = api_open(api_example("/signatures"));
    abp_artifact *fork = api_open(api_example("/signatures;/ceilings/max_depth=1"));
    abp_artifact *wider =
        api_open(api_example("/signatures;/ceilings/max_depth=9;/release_number=2"));
    cr_assert_eq(abp_artifact_recall(wider, api_result), ABP_OK);
    const char *digest = test_format("%s", abp_result_digest(api_result));
    cr_expect_eq(abp_compare(api_verifier, first, wider, ABP_AS_HTML, api_result), ABP_UNMET);
    cr_expect_str_eq(api_findings(), "review to accept");
    cr_expect(strstr(abp_result_output(api_result, NULL), "a higher ceiling</td>"));
    cr_assert_eq(abp_verifier_accept(api_verifier, digest), ABP_OK);
    cr_assert_eq(abp_verifier_accept(api_verifier, api_example_digest()), ABP_OK);
    cr_expect_eq(abp_compare(api_verifier, first, wider, ABP_AS_TEXT, api_result), ABP_OK);
    cr_expect_eq(abp_compare(api_verifier, wider, first, ABP_AS_TEXT, api_result), ABP_UNMET);
    cr_expect_str_eq(api_findings(), "rollback to allow_rollback");
    cr_expect_eq(abp_compare(api_verifier, wider, first, ABP_ALLOW_ROLLBACK, api_result), ABP_OK);
    cr_expect_eq(abp_compare(api_verifier, fork, first, ABP_ALLOW_ROLLBACK, api_result), ABP_UNMET);
    cr_expect_str_eq(api_findings(), "release_conflict to follow");
}

Test(explain, nothing_passes_with_a_null_or_an_unknown_option)
{
    abp_artifact *blueprint = api_open(api_example(""));
    abp_result *empty = abp_result_new(NULL);
    const abp_status statuses[] = {
        abp_result_status(NULL),
        abp_result_status(empty),
        abp_explain(NULL, ABP_BLUEPRINT, "", 0, api_result),
        abp_show(NULL, ABP_AS_TEXT, api_result),
        abp_show(blueprint, ABP_AS_LINE, api_result),
        abp_show(blueprint, ABP_AS_TEXT, NULL),
        abp_compare(api_verifier, blueprint, NULL, 0, api_result),
        abp_compare(api_verifier, blueprint, blueprint, 0x800, api_result),
        abp_check_card(NULL, "{}", 2, api_result),
        abp_check_card(blueprint, NULL, 2, api_result),
        abp_artifact_recall(NULL, api_result),
        abp_artifact_set_name(blueprint, NULL),
        abp_verifier_accept(api_verifier, NULL),
        abp_verifier_load_keys_as(api_verifier, "", 0, NULL),
        abp_convert(api_verifier, ABP_IN_A2A_TASK, ABP_IN_JSON, "1", 1, api_result),
        abp_convert(NULL, ABP_IN_JSON, ABP_IN_JSON, "1", 1, api_result),
        abp_canonicalize(api_verifier, ABP_IN_JSON, false, NULL, 1, api_result),
        abp_check_replacement(NULL, 1, "", 0, api_result),
        abp_starter(ABP_BLUEPRINT, "today", api_result),
        abp_draft_strip_annotations(NULL, api_result),
        abp_draft_follow(NULL, blueprint, "", api_result),
        abp_draft_bind(NULL, blueprint, api_result),
        abp_draft_seal(api_verifier, NULL, api_result, NULL),
        abp_read_private_key(NULL, "", 0, NULL, 0, NULL, api_result),
        abp_write_private_key(NULL, NULL),
        abp_result_set_error(api_result, NULL),
    };
    for (size_t i = 0; i < ABP_COUNT(statuses); i++)
        cr_expect_eq(statuses[i], ABP_BAD_ARGUMENT, "call %zu", i);
    cr_expect(!abp_result_report(empty, ABP_AS_JSON, "", 0) && !abp_result_finding(empty, 0));
    cr_expect(!abp_result_report(api_result, ABP_AS_HTML, "", 0) && !abp_verifier_copy(NULL));
    cr_expect_str_eq(abp_result_report(api_result, ABP_AS_TEXT, "a\n", 3),
                     "a\\u000a:3: error: the message is NULL\n");
    abp_result_free(empty);
}
