#include "support/import.h"

#define NOON "'2026-01-01T12:00:00Z'"
#define LATER "'2026-01-01T12:00:01Z'"
#define AS_OF "/data_bindings/0/as_of"
#define LIFECYCLE_FAULT "lifecycle_state_invalid ['lifecycle']"

static const char *decoded(const char *edits)
{
    abp_sealed sealed;
    return test_outcome(abp_sealed_decode(test_pass(), &abp_deployment,
                                          test_sealed(&abp_deployment, test_deployment(edits)),
                                          &abp_protocol_limits, &sealed));
}

Test(deployment, example_is_its_draft_sealed)
{
    cr_expect_str_eq(test_text(test_file("examples/deployment.json")),
                     test_text(test_sealed(&abp_deployment, test_deployment(""))));
}

Test(deployment, needs_each_member_and_allows_no_other)
{
    ABP_JSON_EACH (member, test_deployment("")) {
        const char *name = test_text(abp_json_name(member));
        test_same(decoded(test_format("/%s", name)),
                  test_format("missing_required_field ['%s']", name), name);
        test_same(decoded(test_format("/%s=true", name)), test_format("invalid_type ['%s']", name),
                  name);
    }
    const test_row rows[] = {
        {"", "ok"},
        {"/content_digest=" TEST_DIGEST_A, "unknown_member"},
        {"/host_bounds/max_speed=1", "unknown_member ['host_bounds']"},
        {"/attestations=[1]", "attestation_malformed ['attestations']"},
        {"/signatures=[1]", "signature_malformed ['signatures',0]"},
        {"/required_core_fields=['lifecycle']", "ok"},
        {"/required_core_fields=['ceilings']", "invalid_constraint ['required_core_fields']"},
    };
    test_rows(decoded, rows, ABP_COUNT(rows));
}

Test(deployment, constrains_values_and_lists)
{
    const test_row rows[] = {
        {"/signer_custody='me'", "invalid_constraint ['signer_custody']"},
        {"/scope_projection/adapter_identity=''",
         "invalid_constraint ['scope_projection','adapter_identity']"},
        {"/eligibility/owner={}", "invalid_constraint ['eligibility','owner']"},
        {"/eligibility/owner='x'", "invalid_constraint ['eligibility','owner']"},
        {"/model_policy/allowed_model_roles=[]", "ok"},
        {"/model_policy/allowed_model_roles=[1]",
         "invalid_constraint ['model_policy','allowed_model_roles']"},
        {"/model_policy/allowed_model_roles=['',''];/model_policy/max_tokens=0",
         "invalid_constraint ['model_policy','allowed_model_roles']"},
        {"/model_policy/allowed_model_roles=['a','a']",
         "invalid_cardinality ['model_policy','allowed_model_roles']"},
        {"/build_identities=[]", "invalid_cardinality ['build_identities']"},
        {"/build_identities/-={'name':'shop.payments'}",
         "invalid_cardinality ['build_identities']"},
        {"/data_bindings/-={'logical_dataset':'orders'}", "invalid_cardinality ['data_bindings']"},
        {"/tool_bindings/1/logical_operation='orders.read'",
         "invalid_cardinality ['tool_bindings']"},
        {"/tool_bindings/0/schema_digest='md5:a'",
         "digest_algorithm_unsupported ['tool_bindings',0,'schema_digest']"},
    };
    test_rows(decoded, rows, ABP_COUNT(rows));
}

Test(deployment, names_exact_versions)
{
    const char *const exact[] = {"main", "1..2", "1.0.0-2.0.0", "1.0-a.x", "1+x", "latest.1"};
    const char *const inexact[] = {"", "*", "^1.2", "1.x", "X-1", "LaTest", "1_0", ">= 2"};
    for (size_t i = 0; i < ABP_COUNT(exact); i++)
        test_same(decoded(test_format("/build_identities/0/version='%s'", exact[i])), "ok",
                  exact[i]);
    for (size_t i = 0; i < ABP_COUNT(inexact); i++) {
        const char *version = test_format("'%s'", inexact[i]);
        const abp_json *root =
            test_edit(test_deployment(""), "/build_identities/0/version", version);
        test_same(
            test_outcome(abp_check_structure(test_pass(), &abp_deployment,
                                             test_edit(root, "/deployment_digest", TEST_DIGEST_A))),
            "compatibility_identity_inexact ['build_identities',0,'version']", version);
    }
}

Test(deployment, pairs_an_age_with_its_mode)
{
    const test_row rows[] = {
        {AS_OF "={'mode':'none','max_age_ms':null}", "ok"},
        {AS_OF "/mode='none'", "invalid_constraint ['data_bindings',0,'as_of']"},
        {AS_OF "/max_age_ms=null", "invalid_constraint ['data_bindings',0,'as_of']"},
        {AS_OF "/max_age_ms=0", "invalid_constraint ['data_bindings',0,'as_of']"},
        {AS_OF "/max_age_ms='1'", "invalid_type ['data_bindings',0,'as_of']"},
        {AS_OF "/mode='soon'", "invalid_constraint ['data_bindings',0,'as_of','mode']"},
        {AS_OF "/max_age_ms", "missing_required_field ['data_bindings',0,'as_of','max_age_ms']"},
    };
    test_rows(decoded, rows, ABP_COUNT(rows));
}

Test(deployment, pairs_times_with_its_lifecycle_state)
{
    const test_row rows[] = {
        {"/lifecycle={'state':'draft'}", "ok"},
        {"/lifecycle={'state':'retired','activated_at':" NOON ",'retired_at':" NOON "}", "ok"},
        {"/lifecycle/state='draft'", LIFECYCLE_FAULT},
        {"/lifecycle/activated_at", LIFECYCLE_FAULT},
        {"/lifecycle/retired_at=" LATER, LIFECYCLE_FAULT},
        {"/lifecycle/state='retired'", LIFECYCLE_FAULT},
        {"/lifecycle={'state':'retired','activated_at':" LATER ",'retired_at':" NOON "}",
         LIFECYCLE_FAULT},
        {"/lifecycle/state='paused'", "invalid_constraint ['lifecycle','state']"},
    };
    test_rows(decoded, rows, ABP_COUNT(rows));
}

Test(deployment, scans_only_eligibility_leniently)
{
    const test_row rows[] = {
        {"/eligibility/owner/team='a_very_long_snake_case_name_of_a_team_of_people'", "ok"},
        {"/scope_projection/adapter_identity='a_very_long_snake_case_name_of_a_team_of_people'",
         "forbidden_portable_value"},
        {"/eligibility/owner/user_id=1", "forbidden_portable_value"},
        {"/effect_owner/adapter_identity='https://example.com'", "forbidden_portable_value"},
    };
    test_rows(decoded, rows, ABP_COUNT(rows));
}
