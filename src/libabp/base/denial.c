#include "base/denial.h"

void abp_pass_init(abp_pass *pass, abp_arena *arena)
{
    pass->arena = arena;
    pass->stage = ABP_STAGE_BYTES;
    pass->crypto_failed = false;
    abp_denial_start(pass, ABP_NO_CODE, 0, "");
}

abp_status abp_pass_status(const abp_pass *pass, bool passed)
{
    if (pass->arena->exhausted)
        return ABP_NO_MEMORY;
    if (pass->crypto_failed)
        return ABP_CRYPTO_FAILURE;
    return passed ? ABP_OK : ABP_INVALID;
}

const char *abp_stage_name(abp_stage stage)
{
    static const char *const names[] = {
        [ABP_STAGE_BYTES] = "bytes",
        [ABP_STAGE_STRUCTURE] = "structure",
        [ABP_STAGE_PORTABILITY] = "portability",
        [ABP_STAGE_DIGEST] = "digest",
        [ABP_STAGE_NEGOTIATION] = "negotiation",
        [ABP_STAGE_SIGNATURES] = "signatures",
        [ABP_STAGE_BIND] = "bind",
        [ABP_STAGE_BOUNDS] = "bounds",
        [ABP_STAGE_SOURCE] = "source",
    };
    return names[stage];
}

void abp_denial_start(abp_pass *pass, abp_code code, size_t offset, const char *reason)
{
    abp_denial *denial = &pass->denial;
    denial->code = code;
    denial->stage = pass->stage;
    denial->offset = offset;
    denial->reason = reason;
    denial->choices = NULL;
    denial->limit = 0;
    denial->depth = 0;
}

void abp_denial_prepend(abp_pass *pass, abp_segment segment)
{
    abp_denial *denial = &pass->denial;
    if (denial->depth < ABP_MAX_SUBJECT)
        denial->depth++;
    memmove(denial->subject + 1, denial->subject, (denial->depth - 1) * sizeof segment);
    denial->subject[0] = segment;
}
