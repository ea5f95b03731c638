/* Dhall's binary encoding: what decodes has one encoding, and can be checked as a cache entry is.
 */
#include "formats/dhall/binary.h"
#include "formats/dhall/import.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check(dhall *d, void *context)
{
    const dhall_origin origin = {NULL, ABP_SPAN_INIT("./"), NULL};
    const term *expression = dhall_decode(d, *(const abp_span *)context);
    abp_span first = dhall_encode(d, expression, false);
    if (!abp_span_equal(first, dhall_encode(d, dhall_decode(d, first), false)))
        abort();
    dhall_hash(d, dhall_load(d, &origin, expression)->a);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    dhall_budget budget = {.bytes = 1 << 20, .steps = 200000, .memory = 8 << 20};
    dhall d;
    dhall_start(&d, &(dhall_options){.budget = &budget});
    dhall_try(&d, check, &(abp_span){(const char *)data, size});
    dhall_stop(&d);
    return 0;
}
