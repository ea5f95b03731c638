#include "artifact/negotiation.h"
#include "artifact/registry.h"
#include "support/sample.h"
#include "support/table.h"

#define FIELDS " ['required_core_fields']"
#define FORBIDDEN "extension_payload_forbidden"
#define CONFLICT "extension_criticality_conflict"
#define UNAVAILABLE "extension_schema_unavailable"
#define MISMATCH "extension_schema_digest_mismatch"

/* The denial, or else each extension's notice, with a mark if it is quarantined. */
static const char *negotiated(const char *edits, const char *support)
{
    const abp_json *root = test_json("{'protocol_revision':1,'content_digest':'',"
                                     "'required_core_fields':[],"
                                     "'extensions':{'critical':{},'optional':{}}}");
    abp_negotiation outcome;
    if (!abp_negotiate(test_pass(), test_edits(root, edits), support ? test_json(support) : NULL,
                       &outcome))
        return test_outcome(false);
    const char *text = "ok";
    for (size_t i = 0; i < outcome.count; i++) {
        const abp_extension *e = &outcome.extensions[i];
        if (e->notice)
            text = test_format("%s %s%s", text, e->notice, e->quarantined ? "!" : "");
    }
    return text;
}

static const char *by_default(const char *edits)
{
    return negotiated(edits, NULL);
}

Test(negotiation, reads_revision_kind_fields_and_regions_in_that_order)
{
    const test_row rows[] = {
        {"", "ok"},
        {"/protocol_revision", "missing_required_field"},
        {"/protocol_revision=1.5", "invalid_type"},
        {"/protocol_revision=0", "invalid_constraint"},
        {"/protocol_revision=2;/content_digest",
         "protocol_revision_unsupported ['protocol_revision']"},
        {"/content_digest;/required_core_fields=1", "missing_required_field"},
        {"/content_digest=1", "invalid_type"},
        {"/deployment_digest=''", "invalid_type"},
        {"/deployment_digest=1", "ok"},
        {"/required_core_fields;/extensions=1", "missing_required_field"},
        {"/required_core_fields={}", "invalid_type"},
        {"/required_core_fields=[1]", "invalid_type"},
        {"/required_core_fields=['triggers','triggers']", "ok"},
        {"/required_core_fields=['lifecycle',1]", "required_core_field_unsupported" FIELDS},
        {"/required_core_fields=['lifecycle'];/content_digest;/deployment_digest=''", "ok"},
        {"/required_core_fields=['deployment_digest']", "required_core_field_unsupported" FIELDS},
        {"/required_core_fields=['signatures']", "required_core_field_not_digest_covered" FIELDS},
        {"/extensions", "missing_required_field"},
        {"/extensions/optional", "invalid_type"},
        {"/extensions/other={}", "invalid_type"},
        {"/extensions/critical=[]", "invalid_type"},
    };
    test_rows(by_default, rows, ABP_COUNT(rows));
}

static const char *by_host(const char *support)
{
    return negotiated("/protocol_revision=3;/required_core_fields=['triggers']", support);
}

Test(negotiation, supports_only_what_the_host_lists)
{
    const test_row rows[] = {
        {"{'revisions':['a',3],'core_fields':[1,'other','triggers']}", "ok"},
        {"{'revisions':[2,4]}", "protocol_revision_unsupported ['protocol_revision']"},
        {"{}", "protocol_revision_unsupported ['protocol_revision']"},
        {"{'revisions':[3]}", "required_core_field_unsupported" FIELDS},
        {"{'revisions':[3],'core_fields':['ceilings']}", "required_core_field_unsupported" FIELDS},
    };
    test_rows(by_host, rows, ABP_COUNT(rows));
    test_same(negotiated("", "{'revisions':[]}"),
              "protocol_revision_unsupported ['protocol_revision']", "no revisions");
}

Test(negotiation, lets_no_extension_carry_a_bound)
{
    const test_row rows[] = {
        {"/extensions/optional={'a/b':[{'c':{'max_tokens':1}}]}", FORBIDDEN},
        {"/extensions/critical={'a/b':{'MaxFanOut':1}}", FORBIDDEN},
        {"/extensions/critical={'a/b':1};/extensions/optional={'a/c':{'Approval-Trait':1}}",
         FORBIDDEN},
        {"/extensions/optional={'a/b':{'max_fanout':'max_cost'}}",
         "ok extension_unknown_optional_retained!"},
        {"/extensions/optional={'" ABP_PROCEDURE_NAMESPACE "':{'max_cost':1}}",
         FORBIDDEN " ['extensions']"},
        {"/extensions/critical={'" ABP_PROCEDURE_NAMESPACE "':1}", FORBIDDEN " ['extensions']"},
    };
    test_rows(by_default, rows, ABP_COUNT(rows));
}

static const char *pin_of(const char *canonical)
{
    abp_digest pin = abp_digest_of(ABP_DOMAIN_EXTENSION_SCHEMA, test_quoted(canonical));
    return test_format("'schema_digest':'%s'", pin.text);
}

/* The outcomes for a registration, when the extension is declared critical and when optional. */
static const char *in_both_regions(const char *registration)
{
    const char *support = test_format("{'registry':{'a/b':{%s,%s}},'schemas':{'a/b':true}}",
                                      registration, pin_of("true"));
    return test_format("%s, %s", negotiated("/extensions/critical={'a/b':1}", support),
                       negotiated("/extensions/optional={'a/b':1}", support));
}

Test(negotiation, follows_the_table_of_states_and_criticalities)
{
    const test_row rows[] = {
        {"'criticality':'critical','state':'active'", "ok, " CONFLICT},
        {"'criticality':'optional','state':'active'", CONFLICT ", ok"},
        {"'criticality':'other','state':'other'", CONFLICT ", ok"},
        {"'criticality':'critical','state':'deprecated'", "ok extension_deprecated, " CONFLICT},
        {"'state':'deprecated'", CONFLICT ", ok extension_deprecated"},
        {"'criticality':'critical','state':'reserved'",
         "extension_unknown_critical, ok extension_unknown_optional_retained"},
        {"'criticality':'critical','state':'retired'", "extension_retired, ok extension_retired"},
    };
    test_rows(in_both_regions, rows, ABP_COUNT(rows));
    test_same(by_default("/extensions/critical={'a/b':1}"), "extension_unknown_critical", "a/b");
}

static const char *pinned(const char *canonical, const char *held, const char *body)
{
    return negotiated(
        test_format("/extensions/critical={'a/b':%s}", body),
        test_format("{'registry':{'a/b':{'criticality':'critical',%s}},'schemas':{%s}}",
                    canonical ? pin_of(canonical) : "'schema_digest':null", held));
}

Test(negotiation, validates_a_critical_body_only_by_the_pinned_schema)
{
    cr_expect_str_eq(pinned("{'const':1}", "'a/b':{ 'const': 1.0 }", "1"), "ok");
    cr_expect_str_eq(pinned("{'const':1}", "'a/b':{'const':1}", "2"), "invalid_constraint");
    cr_expect_str_eq(pinned("{'const':1}", "'a/b':true", "1"), MISMATCH);
    cr_expect_str_eq(pinned("true", "'a/b':{'title':1}", "1"), "schema_keyword_not_allowed");
    cr_expect_str_eq(pinned("true", "'a/c':true", "1"), UNAVAILABLE);
    cr_expect_str_eq(pinned(NULL, "'a/b':true", "1"), UNAVAILABLE);
}

Test(negotiation, tries_properties_in_the_hosts_order_as_the_reference_does)
{
    const char *canonical = "{'properties':{'a':{'type':'null'},'b':{'const':0}}}";
    const char *typed = "'a/b':{'properties':{'b':{'const':0},'a':{'type':'null'}}}";
    cr_expect_str_eq(pinned(canonical, typed, "{'a':1,'b':1}"), "invalid_constraint");
}

Test(negotiation, spends_no_memory_on_each_comparison_with_a_schema_as_typed)
{
    const char *canonical = test_format("{'items':{'enum':%s}}", test_list("[]", "[@]", 200));
    const char *typed = test_format("'a/b':{'items':{'enum':%s}}", test_list("[]", "[ @ ]", 200));
    const char *body = test_list("[]", "[199]", 1000);
    test_arena()->budget = 8 << 20;
    cr_expect_str_eq(pinned(canonical, typed, body), "ok");
    cr_expect_not(test_arena()->exhausted);
}

#define FEDERATION_SCHEMA                                                                          \
    "{'type':'object','additionalProperties':false,'properties':{'issuer':{'type':'string'},"      \
    "'subject':{'type':'string'},'audience':{'type':'string'}}}"

static const char *old_federation(const char *support)
{
    return negotiated("/extensions/critical={'" ABP_OLD_FEDERATION_NAMESPACE "':{'issuer':'a'}}",
                      test_format("{%s}", support));
}

Test(negotiation, lets_a_host_change_only_the_state_of_a_shipped_entry)
{
    const char *held = "'schemas':{'" ABP_OLD_FEDERATION_NAMESPACE "':" FEDERATION_SCHEMA "}";
    const char *entry = "'registry':{'" ABP_OLD_FEDERATION_NAMESPACE "'";
    const test_row rows[] = {
        {"", UNAVAILABLE},
        {held, "ok extension_deprecated"},
        {test_format("%s:{'criticality':'optional'}},%s", entry, held), "ok"},
        {test_format("%s:{'state':'retired'}},%s", entry, held), "extension_retired"},
        {test_format("%s:{%s}},'schemas':{'" ABP_OLD_FEDERATION_NAMESPACE "':true}", entry,
                     pin_of("true")),
         MISMATCH},
    };
    test_rows(old_federation, rows, ABP_COUNT(rows));
    test_same(by_default("/extensions/optional={'" ABP_FEDERATION_NAMESPACE "':{}}"), CONFLICT,
              "optional");
}
