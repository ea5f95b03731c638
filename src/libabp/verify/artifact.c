/* A verified artifact that the caller keeps. */
#include "verify/verifier.h"
#include "json/path.h"

struct abp_artifact {
    abp_arena arena;
    abp_document document;
};

/* The verifier's nodes end with its next call, so the artifact parses its copy for itself. */
static abp_status keep(abp_artifact *artifact, abp_span text)
{
    abp_pass pass;
    abp_pass_init(&pass, &artifact->arena);
    return abp_pass_status(&pass,
                           abp_json_parse(&pass, text, &abp_protocol_limits, &artifact->document));
}

abp_status abp_artifact_open(abp_verifier *verifier, abp_kind kind, const void *bytes, size_t size,
                             abp_result *result, abp_artifact **artifact)
{
    if (!artifact)
        return abp_verifier_begin(verifier, result)
                   ? abp_verifier_refuse(verifier, result, "the place for the artifact is NULL")
                   : ABP_BAD_ARGUMENT;
    *artifact = NULL;
    if (!verifier || !result || !bytes || size > verifier->limits.most[ABP_LIMIT_BYTES])
        return abp_verify(verifier, kind, bytes, size, result); /* which refuses each of these */
    abp_artifact *kept = abp_handle_new(&verifier->work.allocator, sizeof *kept);
    abp_span copy = kept ? abp_arena_copy(&kept->arena, (abp_span){bytes, size}) : ABP_NO_SPAN;
    abp_status status =
        copy.data ? abp_verify(verifier, kind, copy.data, size, result) : ABP_NO_MEMORY;
    if (status == ABP_OK)
        status = keep(kept, copy);
    if (status == ABP_OK) {
        *artifact = kept;
        return status;
    }
    abp_artifact_free(kept);
    return status == ABP_NO_MEMORY ? abp_result_finish(result, status, &verifier->pass) : status;
}

void abp_artifact_free(abp_artifact *artifact)
{
    abp_handle_free(artifact);
}

const char *abp_artifact_get(const abp_artifact *artifact, const char *pointer, size_t *size)
{
    return abp_json_source_at(artifact ? artifact->document.root : NULL, pointer, size);
}
