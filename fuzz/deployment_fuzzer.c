/* A deployment is denied with a message, or is exactly its re-encoding and has that digest. */
#include "support/artifact.h"

static const abp_json *reseal(fuzz_dice *dice, const abp_json *root)
{
    return fuzz_reseal(dice, &abp_deployment, root);
}

FUZZ_MUTATOR(.rule = ABP_RULE_DEPLOYMENT, .reseal = reseal)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_verify(fuzz_begin(), ABP_DEPLOYMENT, (abp_span){(const char *)data, size});
    return 0;
}
