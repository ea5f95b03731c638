/* Verifying an artifact that the caller keeps. */
#include "verify/verify.h"

static abp_status keep_as_former(const abp_inspection *inspection, abp_status status,
                                 abp_result *result, abp_artifact *kept)
{
    kept->is_former = true;
    kept->distrust = status == ABP_UNMET ? result->found.cause : inspection->distrust;
    if (!kept->distrust.rule || (status != ABP_OK && status != ABP_UNMET))
        return status;
    result->found.cause = (abp_finding){.message = NULL};
    const char *message =
        abp_format(&result->arena, "it is no longer trusted: %s", kept->distrust.message);
    abp_result_add(result, &(abp_finding){ABP_WARNING, kept->distrust.rule, .message = message});
    return ABP_OK;
}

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
    if (inspection->is_former)
        status = keep_as_former(inspection, status, result, kept);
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

static abp_status open_as(abp_verifier *verifier, abp_kind kind, abp_span bytes, bool is_former,
                          abp_result *result, abp_artifact **artifact)
{
    if (!artifact)
        return abp_result_refuse(result, "the place for the artifact is NULL");
    *artifact = NULL;
    abp_inspection in;
    if (!abp_inspection_begin(verifier, kind, bytes, result, &in))
        return ABP_BAD_ARGUMENT;
    in.is_former = is_former;
    in.explains = !is_former;
    abp_status status = abp_inspect_copy(verifier, &in, result, artifact);
    return abp_hand_over(abp_inspection_end(verifier, &in, status, result), artifact);
}

abp_status abp_artifact_open(abp_verifier *verifier, abp_kind kind, const void *bytes, size_t size,
                             abp_result *result, abp_artifact **artifact)
{
    return open_as(verifier, kind, (abp_span){bytes, size}, false, result, artifact);
}

abp_status abp_artifact_open_former(abp_verifier *verifier, const void *bytes, size_t size,
                                    abp_result *result, abp_artifact **artifact)
{
    return open_as(verifier, ABP_BLUEPRINT, (abp_span){bytes, size}, true, result, artifact);
}
