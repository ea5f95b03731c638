/* The vector scans find what their scalar twins find, and read nothing past the end. */
#include "../tests/vector/agreement.h"
#include "support/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    REQUIRE(scans_agree((const char *)data, (const char *)data + size));
    return 0;
}
