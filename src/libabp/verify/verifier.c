#include "verify/verifier.h"

abp_verifier *abp_verifier_new(const abp_allocator *allocator)
{
    abp_verifier *verifier = abp_handle_new(allocator, sizeof *verifier);
    if (!verifier)
        return NULL;
    abp_arena_init(&verifier->work, allocator);
    verifier->limits = abp_protocol_limits;
    verifier->ring = abp_key_ring_new(&verifier->settings);
    return verifier;
}

void abp_verifier_free(abp_verifier *verifier)
{
    if (verifier)
        abp_arena_free(&verifier->work);
    abp_handle_free(verifier);
}

abp_pass *abp_verifier_begin(abp_verifier *verifier, abp_result *result)
{
    if (!result)
        return NULL;
    abp_result_clear(result);
    if (!verifier) {
        result->found.message = "there is no verifier";
        return NULL;
    }
    abp_arena_reset(&verifier->work);
    abp_pass_init(&verifier->pass, &verifier->work);
    return &verifier->pass;
}

abp_status abp_verifier_refuse(abp_verifier *verifier, abp_result *result, const char *reason)
{
    abp_deny(&verifier->pass, ABP_NO_CODE, 0, reason);
    return abp_result_finish(result, ABP_BAD_ARGUMENT, &verifier->pass);
}
