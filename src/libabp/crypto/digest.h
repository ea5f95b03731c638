/* SHA-256 with the protocol's domain separation (§5), and the tagged text that names a digest. */
#ifndef ABP_CRYPTO_DIGEST_H
#define ABP_CRYPTO_DIGEST_H

#include "base/code.h"
#include "base/span.h"

#include <openssl/sha.h>

/*
 * OpenSSL's low-level interface allocates nothing and cannot fail, unlike EVP, and it starts no
 * provider. Where OpenSSL lacks it, libsodium's has those virtues, though it is slower.
 */
#ifndef OPENSSL_NO_DEPRECATED_3_0
typedef SHA256_CTX abp_hash;
#else
#include <sodium.h>
typedef crypto_hash_sha256_state abp_hash;
#endif

/* A digest's text is "sha-256:" and 43 characters. */
enum { ABP_HASH_SIZE = 32, ABP_DIGEST_LENGTH = 51 };

typedef enum abp_domain {
    ABP_NO_DOMAIN, /* plain SHA-256 */
    ABP_DOMAIN_BLUEPRINT,
    ABP_DOMAIN_DEPLOYMENT,
    ABP_DOMAIN_ENVELOPE,
    ABP_DOMAIN_SIGNATURE,
    ABP_DOMAIN_EXTENSION_SCHEMA,
    ABP_DOMAIN_EXTENSION_REGISTRY,
    ABP_DOMAIN_CONFORMANCE_REPORT,
    ABP_DOMAIN_CORPUS_INDEX,
    ABP_DOMAIN_TOOL_DESCRIPTOR, /* these two are not the protocol's; spec/tools.md defines them */
    ABP_DOMAIN_TOOL_SCHEMA,
} abp_domain;

/* A digest has one spelling, so it is kept and compared as its text, which ends with NUL. */
typedef struct abp_digest {
    char text[ABP_DIGEST_LENGTH + 1];
} abp_digest;

void abp_hash_start(abp_hash *hash, abp_domain domain);
void abp_hash_add(abp_hash *hash, abp_span bytes);
abp_digest abp_hash_finish(abp_hash *hash);
void abp_hash_finish_raw(abp_hash *hash, unsigned char bytes[ABP_HASH_SIZE]);

abp_digest abp_digest_of(abp_domain domain, abp_span bytes);

static inline abp_span abp_digest_span(const abp_digest *digest)
{
    return (abp_span){digest->text, ABP_DIGEST_LENGTH};
}

/* What is wrong with a tagged digest, or ABP_NO_CODE. */
abp_code abp_digest_fault(abp_span text);

#endif
