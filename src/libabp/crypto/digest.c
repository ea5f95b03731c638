#include "crypto/digest.h"

#include "base/base64url.h"

#define TAG "sha-256:"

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
    SHA256_Init(hash);
    abp_hash_add(hash, separators[domain]);
}

void abp_hash_add(abp_hash *hash, abp_span bytes)
{
    SHA256_Update(hash, bytes.data, bytes.size);
}

abp_digest abp_hash_finish(abp_hash *hash)
{
    unsigned char bytes[SHA256_DIGEST_LENGTH];
    abp_digest digest = {TAG};
    SHA256_Final(bytes, hash);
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
    unsigned char bytes[SHA256_DIGEST_LENGTH];
    if (abp_span_starts_with(text, TAG))
        return abp_base64url_decode_exactly(abp_span_after(text, strlen(TAG)), bytes, sizeof bytes)
                   ? ABP_NO_CODE
                   : ABP_DIGEST_ENCODING_INVALID;
    abp_span_split(&text, ':');
    return text.data ? ABP_DIGEST_ALGORITHM_UNSUPPORTED : ABP_DIGEST_ENCODING_INVALID;
}
