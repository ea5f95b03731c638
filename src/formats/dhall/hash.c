/* Semantic hashes, which pins name. */
#include "crypto/digest.h"
#include "formats/dhall/binary.h"
#include "formats/dhall/eval.h"

#include <sodium.h>

const char *dhall_hex(dhall *d, abp_span bytes)
{
    size_t size = 2 * bytes.size + 1;
    return sodium_bin2hex(dhall_alloc(d, size, 1), size, (const unsigned char *)bytes.data,
                          bytes.size);
}

const char *dhall_hash_bytes(dhall *d, abp_span bytes)
{
    unsigned char digest[ABP_HASH_SIZE];
    abp_hash hash;
    abp_hash_start(&hash, ABP_NO_DOMAIN);
    abp_hash_add(&hash, bytes);
    abp_hash_finish_raw(&hash, digest);
    return dhall_hex(d, (abp_span){(const char *)digest, sizeof digest});
}

const char *dhall_hash(dhall *d, const term *value)
{
    return dhall_hash_bytes(d, dhall_encode(d, dhall_quote(d, NULL, value), true));
}
