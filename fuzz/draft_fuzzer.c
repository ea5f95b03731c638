/*
 * A draft either seals to bytes that seal to themselves, or has faults that lie within it. What is
 * sealed can be shown, compared and checked against, and never differs from itself.
 */
#include "abp/author.h"
#include "abp/check.h"
#include "abp/report.h"
#include "support/artifact.h"

FUZZ_MUTATOR(.rule = ABP_RULE_BLUEPRINT)

static void require_reviewable(abp_pass *pass, abp_verifier *verifier,
                               const abp_artifact *blueprint, unsigned format)
{
    abp_result *result = fuzz_result(pass);
    abp_result *starter = fuzz_result(pass);
    abp_artifact *first;
    abp_span text;
    abp_starter(ABP_BLUEPRINT, "2026-11-02T12:00:00Z", starter);
    text.data = abp_result_output(starter, &text.size);
    REQUIRE(abp_seal(verifier, ABP_BLUEPRINT, text.data, text.size, result, &first) == ABP_OK);
    REQUIRE(abp_show(blueprint, format, result) == ABP_OK && fuzz_require_output(result));
    abp_show_catalogue((const abp_artifact *[]){first, blueprint}, 2, format % ABP_AS_JSON, result);
    fuzz_require_output(result);
    REQUIRE(abp_compare(verifier, blueprint, blueprint, format, result) == ABP_OK);
    abp_compare(verifier, first, blueprint, format, result);
    fuzz_require_output(result);
}

static void require_checkable(abp_pass *pass, const abp_artifact *blueprint, abp_span value)
{
    static const char *const names[] = {"payments.refund", "orders.read", "request", "outcome"};
    abp_result *result = fuzz_result(pass);
    abp_use use = (abp_use)(value.size % ABP_COUNT(names));
    abp_check_value(blueprint, use, names[use], value.data, value.size, result);
    fuzz_require_findings(result);
}

static void require_sealed_or_faulty(abp_pass *pass, abp_kind kind, abp_span text)
{
    abp_verifier *verifier = fuzz_verifier(pass);
    abp_result *result = fuzz_result(pass);
    abp_draft *draft;
    abp_artifact *sealed[2] = {NULL, NULL};
    if (abp_draft_open(verifier, kind, text.data, text.size, result, &draft) == ABP_OK) {
        REQUIRE(abp_draft_strip_annotations(draft, result) == ABP_OK);
        abp_draft_seal(verifier, draft, result, &sealed[0]);
    }
    fuzz_require_findings(result);
    REQUIRE(abp_result_offset(result) <= text.size);
    if (!sealed[0])
        return;
    abp_span once;
    abp_span twice;
    once.data = abp_artifact_get(sealed[0], "", &once.size);
    REQUIRE(abp_seal(verifier, kind, once.data, once.size, result, &sealed[1]) == ABP_OK);
    twice.data = abp_artifact_get(sealed[1], "", &twice.size);
    REQUIRE(abp_span_equal(once, twice));
    if (kind != ABP_BLUEPRINT)
        return;
    require_reviewable(pass, verifier, sealed[0], (unsigned)(text.size % (ABP_AS_JSON + 1)));
    require_checkable(pass, sealed[0], text);
}

/* Fitting changes nothing that seals without it, and leaves no fault within a schema. */
static void require_fitted(abp_pass *pass, abp_span text)
{
    abp_verifier *verifier = fuzz_verifier(pass);
    abp_result *plain = fuzz_result(pass);
    abp_result *result = fuzz_result(pass);
    abp_draft *draft;
    abp_artifact *sealed;
    abp_status status = abp_draft_open_fitted(verifier, text.data, text.size, result, &draft);
    fuzz_require_findings(result);
    if (status == ABP_OK)
        status = abp_draft_seal(verifier, draft, result, &sealed);
    fuzz_require_findings(result);
    REQUIRE(!draft || status == ABP_OK || !strstr(abp_result_code(result), "schema_keyword"));
    if (abp_seal(verifier, ABP_BLUEPRINT, text.data, text.size, plain, &sealed) == ABP_OK)
        REQUIRE(status == ABP_OK &&
                strcmp(abp_result_digest(plain), abp_result_digest(result)) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    abp_pass *pass = fuzz_begin();
    require_sealed_or_faulty(pass, ABP_BLUEPRINT, (abp_span){(const char *)data, size});
    require_sealed_or_faulty(pass, ABP_DEPLOYMENT, (abp_span){(const char *)data, size});
    require_fitted(pass, (abp_span){(const char *)data, size});
    return 0;
}
