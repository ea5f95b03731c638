/* Semantic hashes, which pins name. */
#include "formats/dhall/binary.h"
#include "formats/dhall/eval.h"

#include <openssl/sha.h>
#include <sodium.h>

const char *dhall_hex(dhall *d, abp_span bytes)
{
    size_t size = 2 * bytes.size + 1;
    return sodium_bin2hex(dhall_alloc(d, size, 1), size, (const unsigned char *)bytes.data,
                          bytes.size);
}

/* SHA256() would start OpenSSL's providers, which takes longer than a whole evaluation. */
const char *dhall_hash_bytes(dhall *d, abp_span bytes)
{
    unsigned char digest[SHA256_DIGEST_LENGTH];
    SHA256_CTX hash;
    SHA256_Init(&hash);
    SHA256_Update(&hash, bytes.data, bytes.size);
    SHA256_Final(digest, &hash);
    return dhall_hex(d, (abp_span){(const char *)digest, sizeof digest});
}

const char *dhall_hash(dhall *d, const term *value)
{
    return dhall_hash_bytes(d, dhall_encode(d, dhall_quote(d, NULL, value), true));
}
