/* The vector scans find what their scalar twins find, and read nothing past the end. */
#include "../tests/vector/agreement.h"

#include <stddef.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!scans_agree((const char *)data, (const char *)data + size))
        abort();
    return 0;
}
