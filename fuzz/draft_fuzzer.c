/* A draft either seals to bytes that seal to themselves, or has faults that lie within it. */
#include "author/annotations.h"
#include "author/faults.h"
#include "author/seal.h"
#include "json/edit.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool holds(abp_pass *pass, const abp_sealed_kind *kind, const abp_document *typed)
{
    abp_annotations found = abp_annotations_find(pass->arena, kind, typed->root);
    const abp_json *draft =
        abp_json_remove_all(pass->arena, typed->root, found.members, found.count);
    abp_sealed once;
    abp_sealed twice;
    if (!draft)
        return false;
    if (abp_seal_draft(pass, kind, draft, &abp_protocol_limits, &once))
        return abp_seal_draft(pass, kind, once.document.root, &abp_protocol_limits, &twice) &&
               abp_span_equal(once.document.text, twice.document.text);
    abp_faults faults = abp_draft_faults(pass, kind, draft, typed->root);
    for (size_t i = 0; i < faults.count; i++)
        if (faults.items[i].code == ABP_NO_CODE || faults.items[i].offset >= typed->text.size)
            return false;
    return faults.count > 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    abp_arena arena;
    abp_pass pass;
    abp_arena_init(&arena, NULL);
    abp_pass_init(&pass, &arena);
    abp_document typed;
    if (abp_draft_parse(&pass, (abp_span){(const char *)data, size}, &abp_protocol_limits,
                        &typed) &&
        !(holds(&pass, &abp_blueprint, &typed) && holds(&pass, &abp_deployment, &typed)))
        abort();
    abp_arena_free(&arena);
    return 0;
}
