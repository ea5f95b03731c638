/* An envelope survives each transport that takes it, and a Task gives only envelopes that decode.
 */
#include "abp/federation.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool is_yes(abp_status status)
{
    if (status != ABP_OK && status != ABP_INVALID)
        abort();
    return status == ABP_OK;
}

static void cross(abp_verifier *verifier, abp_transport transport, const uint8_t *data, size_t size)
{
    abp_result *there = abp_result_new(NULL);
    abp_result *back = abp_result_new(NULL);
    if (is_yes(abp_envelope_to_task(verifier, transport, data, size, there))) {
        const char *task = abp_result_task(there);
        if (!is_yes(abp_envelope_from_task(verifier, transport, task, strlen(task), back)) ||
            strlen(abp_result_envelope(back)) != size ||
            memcmp(abp_result_envelope(back), data, size) != 0)
            abort();
    }
    if (is_yes(abp_envelope_from_task(verifier, transport, data, size, there))) {
        const char *envelope = abp_result_envelope(there);
        if (!is_yes(abp_envelope_to_task(verifier, transport, envelope, strlen(envelope), back)))
            abort();
    }
    abp_result_free(there);
    abp_result_free(back);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    abp_verifier *verifier = abp_verifier_new(NULL);
    cross(verifier, ABP_A2A, data, size);
    cross(verifier, ABP_MCP, data, size);
    abp_verifier_free(verifier);
    return 0;
}
