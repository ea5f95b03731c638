#include "crypto/digest.h"

#include "base/base64url.h"

#define TAG "sha-256:"

#ifndef OPENSSL_NO_DEPRECATED_3_0
#define HASH_START SHA256_Init
#define HASH_ADD SHA256_Update
#define HASH_FINISH(hash, bytes) SHA256_Final(bytes, hash)
#else
#define HASH_START crypto_hash_sha256_init
#define HASH_ADD crypto_hash_sha256_update
#define HASH_FINISH crypto_hash_sha256_final
#endif

/* The literal's own NUL is the zero octet that ends a separator. */
#define SEPARATOR(name)                                                                            \
    {                                                                                              \
        "agent-blueprint-protocol/" name, sizeof("agent-blueprint-protocol/" name)                 \
    }

static const abp_span separators[] = {
    [ABP_NO_DOMAIN] = {"", 0},
    [ABP_DOMAIN_BLUEPRINT] = SEPARATOR("blueprint-content"),
    [ABP_DOMAIN_DEPLOYMENT] = SEPARATOR("deployment-content"),
    [ABP_DOMAIN_ENVELOPE] = SEPARATOR("federation-envelope"),
    [ABP_DOMAIN_SIGNATURE] = SEPARATOR("signature"),
    [ABP_DOMAIN_EXTENSION_SCHEMA] = SEPARATOR("extension-schema"),
    [ABP_DOMAIN_EXTENSION_REGISTRY] = SEPARATOR("extension-registry"),
    [ABP_DOMAIN_CONFORMANCE_REPORT] = SEPARATOR("conformance-report"),
    [ABP_DOMAIN_CORPUS_INDEX] = SEPARATOR("corpus-index"),
    [ABP_DOMAIN_TOOL_DESCRIPTOR] = ABP_SPAN_INIT("local.abp/tool-descriptor\0"),
    [ABP_DOMAIN_TOOL_SCHEMA] = ABP_SPAN_INIT("local.abp/tool-schema\0"),
};

void abp_hash_start(abp_hash *hash, abp_domain domain)
{
    HASH_START(hash);
    abp_hash_add(hash, separators[domain]);
}

void abp_hash_add(abp_hash *hash, abp_span bytes)
{
    HASH_ADD(hash, (const unsigned char *)bytes.data, bytes.size);
}

void abp_hash_finish_raw(abp_hash *hash, unsigned char bytes[ABP_HASH_SIZE])
{
    HASH_FINISH(hash, bytes);
}

abp_digest abp_hash_finish(abp_hash *hash)
{
    unsigned char bytes[ABP_HASH_SIZE];
    abp_digest digest = {TAG};
    abp_hash_finish_raw(hash, bytes);
    abp_base64url_encode(bytes, sizeof bytes, digest.text + strlen(TAG));
    return digest;
}

abp_digest abp_digest_of(abp_domain domain, abp_span bytes)
{
    abp_hash hash;
    abp_hash_start(&hash, domain);
    abp_hash_add(&hash, bytes);
    return abp_hash_finish(&hash);
}

abp_code abp_digest_fault(abp_span text)
{
    if (abp_span_starts_with(text, TAG))
        return abp_base64url_spells(abp_span_after(text, strlen(TAG)), ABP_HASH_SIZE)
                   ? ABP_NO_CODE
                   : ABP_DIGEST_ENCODING_INVALID;
    abp_span_split(&text, ':');
    return text.data ? ABP_DIGEST_ALGORITHM_UNSUPPORTED : ABP_DIGEST_ENCODING_INVALID;
}
