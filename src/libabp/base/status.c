/* The public calls that need no handle. */
#include "abp/abp.h"

#include "base/span.h"

const char *abp_version(void)
{
    return ABP_VERSION;
}

const char *abp_status_text(abp_status status)
{
    static const char *const texts[] = {
        [ABP_OK] = "valid",
        [ABP_INVALID] = "invalid",
        [ABP_UNMET] = "unmet",
        [ABP_BAD_ARGUMENT] = "bad argument",
        [ABP_NO_MEMORY] = "out of memory",
        [ABP_CRYPTO_FAILURE] = "a cryptographic library failed",
    };
    return (size_t)status < ABP_COUNT(texts) ? texts[status] : "unknown status";
}
