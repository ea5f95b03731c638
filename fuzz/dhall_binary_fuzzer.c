/* Dhall's binary form: what decodes has one encoding, and can be checked as a cache entry is. */
#include "formats/dhall/binary.h"
#include "formats/dhall/import.h"
#include "support/harness.h"

static void check(dhall *d, void *context)
{
    const term *expression = dhall_decode(d, *(const abp_span *)context);
    abp_span first = dhall_encode(d, expression, false);
    REQUIRE(abp_span_equal(first, dhall_encode(d, dhall_decode(d, first), false)));
    dhall_hash(d, dhall_load(d, &dhall_nowhere, expression)->a);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    dhall_budget budget = FUZZ_DHALL_BUDGET;
    dhall d;
    dhall_start(&d, &(dhall_options){.budget = &budget});
    dhall_try(&d, check, &(abp_span){(const char *)data, size});
    dhall_stop(&d);
    return 0;
}
