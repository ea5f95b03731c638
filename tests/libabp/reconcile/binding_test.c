#include "base/timestamp.h"
#include "reconcile/binding.h"
#include "reconcile/compatibility.h"
#include "support/import.h"

#define NO_RECOVERY "/d/effect_owner/idempotency/recovery='none'"
#define STALE "binding_attestation_stale"

static abp_sealed decode(const abp_sealed_kind *kind, const abp_json *draft)
{
    abp_sealed sealed;
    cr_assert(abp_sealed_decode(test_pass(), kind, test_sealed(kind, draft), &abp_protocol_limits,
                                &sealed));
    return sealed;
}

/* Edits the deployment, d, and the observations, o. Its tools were attested 4 hours before now. */
static const char *bound(const char *edits)
{
    const abp_json *both =
        test_edits(test_json(test_format("{'d':%s,'o':%s}", test_at(test_deployment(""), ""),
                                         test_at(test_host(""), "/observations"))),
                   edits);
    const abp_json *given = abp_json_get(both, "o");
    abp_sealed blueprint = decode(&abp_blueprint, test_draft());
    abp_sealed deployment = decode(&abp_deployment, test_json(test_at(both, "/d")));
    abp_observations seen = {.max_age_ms = abp_json_get(given, "max_attestation_age_ms"),
                             .descriptors = abp_json_get(given, "observed")};
    seen.has_now = abp_timestamp_parse(abp_json_text(abp_json_get(given, "now")), &seen.now);
    abp_coverage covered;
    if (!abp_bind(test_pass(), &blueprint, &deployment, &seen, &covered))
        return test_outcome(false);
    return test_format("ok%s%s", covered.staleness ? " fresh" : "",
                       covered.descriptors ? " same" : "");
}

Test(binding, needs_the_release_and_its_operations)
{
    const test_row rows[] = {
        {"", "ok fresh same"},
        {"/d/blueprint_release/content_digest=" TEST_DIGEST_A
         ";/d/blueprint_release/release_number=2",
         "deployment_digest_mismatch"},
        {"/d/blueprint_release/release_number=2", "binding_incomplete"},
        {"/d/blueprint_release/blueprint_id='a/b'", "binding_incomplete"},
        {"/d/tool_bindings/1/logical_operation='Orders.read'", "binding_incomplete"},
        {"/d/tool_bindings=[]", "ok"},
        {NO_RECOVERY, "no_authoritative_recovery"},
        {NO_RECOVERY ";/d/tool_bindings/1/logical_operation='issue_refund'",
         "no_authoritative_recovery"},
        {NO_RECOVERY ";/d/tool_bindings/1", "ok fresh same"},
    };
    test_rows(bound, rows, ABP_COUNT(rows));
}

Test(binding, judges_age_only_against_a_given_now)
{
    const test_row rows[] = {
        {"/o/max_attestation_age_ms=14400000", "ok fresh same"},
        {"/o/max_attestation_age_ms=14399999", STALE},
        {"/o/max_attestation_age_ms=1;/o/now", "ok same"},
        {"/o/max_attestation_age_ms=null", "ok same"},
        {"/o/max_attestation_age_ms;/o/now='2026-11-03T07:59:59Z'", STALE},
        {"/o/max_attestation_age_ms='1';/o/now", "invalid_type"},
    };
    test_rows(bound, rows, ABP_COUNT(rows));
}

Test(binding, compares_the_descriptors_that_were_observed)
{
    const test_row rows[] = {
        {"/o/observed/orders.read", "ok fresh"},
        {"/o/observed/unbound=1", "ok fresh same"},
        {"/o/observed/payments.refund=" TEST_DIGEST_A, "binding_descriptor_mismatch"},
        {"/o/observed/payments.refund='sha-256:x'", "digest_encoding_invalid"},
        {"/o/observed/payments.refund=null", "invalid_type"},
        {"/d/tool_bindings/0/logical_operation='payments.refund';"
         "/d/tool_bindings/1/logical_operation='orders.read';/o/observed/orders.read='x'",
         "digest_encoding_invalid"},
        {"/o/observed=null", "invalid_type"},
    };
    test_rows(bound, rows, ABP_COUNT(rows));
}

static const char *compatible(const char *edits)
{
    const abp_json *deployment = test_deployment("");
    const char *build = test_at(deployment, "/build_identities/0");
    const abp_json *observed = test_edits(test_json(test_format("[%s,%s]", build, build)), edits);
    return test_outcome(abp_compatibility_check(test_pass(), deployment, observed));
}

Test(compatibility, needs_exactly_one_equal_observation)
{
    const test_row rows[] = {
        {"/1", "ok"},
        {"/0/version='4.1.0'", "ok"},
        {"/0/kind='os';/0/digest='junk'", "ok"},
        {"", "compatibility_duplicate_entry ['build_identities',0]"},
        {"/0/kind='build';/1/digest=" TEST_DIGEST_A,
         "compatibility_entry_missing ['build_identities',0]"},
        {"/1/version='4.x'", "compatibility_identity_inexact ['identities',1]"},
        {"/1/version=4", "invalid_type ['identities',1]"},
        {"/0/note='x'", "invalid_type ['identities',0]"},
    };
    test_rows(compatible, rows, ABP_COUNT(rows));
}
