/* Verifying an artifact that the caller keeps. */
#include "verify/verify.h"

/* What is too large to pass as it is goes uncopied. */
abp_status abp_inspect_copy(abp_verifier *verifier, abp_inspection *inspection, abp_result *result,
                            abp_artifact **artifact)
{
    abp_text *source = &inspection->source;
    abp_span original = source->text;
    abp_artifact *kept = *artifact = abp_handle_new(&verifier->work.allocator, sizeof *kept);
    if (!kept)
        return ABP_NO_MEMORY;
    if (original.size <= verifier->settings.limits.most[ABP_LIMIT_BYTES])
        source->text = abp_arena_copy(&kept->arena, original);
    abp_status status =
        kept->arena.exhausted ? ABP_NO_MEMORY : abp_inspect(verifier, inspection, result);
    if (status != ABP_OK || result->arena.exhausted)
        return status;
    abp_document verified = inspection->sealed.document;
    kept->is_derived = source->is_derived;
    if (source->is_derived)
        verified.text = abp_arena_copy(&kept->arena, verified.text);
    bool is_kept =
        verified.text.data &&
        abp_artifact_keep(kept, &verified, &inspection->negotiation, &result->found.evidence);
    return is_kept ? ABP_OK : ABP_NO_MEMORY;
}

abp_status abp_hand_over(abp_status status, abp_artifact **artifact)
{
    if (status != ABP_OK) {
        abp_artifact_free(*artifact);
        *artifact = NULL;
    }
    return status;
}

abp_status abp_artifact_open(abp_verifier *verifier, abp_kind kind, const void *bytes, size_t size,
                             abp_result *result, abp_artifact **artifact)
{
    if (!artifact)
        return abp_result_refuse(result, "the place for the artifact is NULL");
    *artifact = NULL;
    abp_inspection in;
    if (!abp_inspection_begin(verifier, kind, (abp_span){bytes, size}, result, &in))
        return ABP_BAD_ARGUMENT;
    abp_status status = abp_inspect_copy(verifier, &in, result, artifact);
    return abp_hand_over(abp_inspection_end(verifier, &in, status, result), artifact);
}
