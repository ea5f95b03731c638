/* A draft either seals to bytes that seal to themselves, or has faults that lie within it. */
#include "author/annotations.h"
#include "author/faults.h"
#include "author/seal.h"
#include "support/harness.h"
#include "support/mutator.h"
#include "json/edit.h"

FUZZ_MUTATOR(.rule = ABP_RULE_BLUEPRINT)

static void require_sealed_or_faulty(abp_pass *pass, abp_kind as, const abp_document *typed)
{
    const abp_sealed_kind *kind = abp_sealed_kind_of(as);
    abp_annotations found = abp_annotations_find(pass->arena, kind, typed->root);
    const abp_json *draft =
        abp_json_remove_all(pass->arena, typed->root, found.members, found.count);
    REQUIRE(draft);
    abp_sealed once;
    abp_sealed twice;
    if (abp_seal_draft(pass, kind, draft, &abp_protocol_limits, &once)) {
        REQUIRE(abp_seal_draft(pass, kind, once.document.root, &abp_protocol_limits, &twice));
        REQUIRE(abp_span_equal(once.document.text, twice.document.text));
        return;
    }
    abp_faults faults = abp_draft_faults(pass, kind, draft, typed->root);
    REQUIRE(faults.count > 0);
    for (size_t i = 0; i < faults.count; i++)
        fuzz_require_denial(pass->arena, &faults.items[i],
                            (review_text){.text = typed->text, .role = REVIEW_DRAFT, .kind = as});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    abp_pass *pass = fuzz_begin();
    abp_document typed;
    if (abp_draft_parse(pass, (abp_span){(const char *)data, size}, &abp_protocol_limits, &typed)) {
        require_sealed_or_faulty(pass, ABP_BLUEPRINT, &typed);
        require_sealed_or_faulty(pass, ABP_DEPLOYMENT, &typed);
    }
    return 0;
}
