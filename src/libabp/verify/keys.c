#include "verify/keys.h"

#include "base/base64url.h"
#include "verify/pem.h"
#include "json/parse.h"

#define NO_USABLE_KEY                                                                              \
    "found no Ed25519 public key: a JWK needs \"kty\":\"OKP\" and \"crv\":\"Ed25519\""
#define PRIVATE_KEY "this is a private key; verifying needs only the public one"

static bool add_key(abp_pass *pass, const abp_key *key, size_t offset, abp_buffer *keys)
{
    if (!key->id.size)
        return abp_deny(pass, ABP_MISSING_REQUIRED_FIELD, offset,
                        "the key has no id (kid), by which signatures would name it");
    abp_buffer_add(keys, key, sizeof *key);
    return true;
}

/* RFC 7517 §4.2 and §4.3: a key that is marked for other uses must not verify. */
static bool may_verify(const abp_json *jwk)
{
    const abp_json *use = abp_json_get(jwk, "use");
    const abp_json *operations = abp_json_get(jwk, "key_ops");
    bool listed = !operations;
    ABP_JSON_EACH (operation, operations)
        listed |= abp_json_text_is(operation, "verify");
    return listed && !abp_json_is(operations, ABP_JSON_OBJECT) &&
           (!use || abp_json_text_is(use, "sig"));
}

static bool read_jwk(abp_pass *pass, const abp_json *jwk, abp_span default_id, abp_buffer *keys)
{
    if (!abp_json_text_is(abp_json_get(jwk, "kty"), "OKP") ||
        !abp_json_text_is(abp_json_get(jwk, "crv"), "Ed25519") || !may_verify(jwk))
        return true;
    if (abp_json_get(jwk, "d"))
        return abp_deny_at(pass, ABP_INVALID_CONSTRAINT, jwk, PRIVATE_KEY);
    const abp_json *x = abp_json_get(jwk, "x");
    const abp_json *kid = abp_json_get(jwk, "kid");
    abp_key key = {.id = kid ? abp_json_text(kid) : default_id};
    if (kid && !key.id.data)
        return abp_deny_at(pass, ABP_INVALID_TYPE, kid, "expected a string");
    if (!abp_base64url_decode_exactly(abp_json_text(x), key.bytes, sizeof key.bytes))
        return abp_deny_at(pass, ABP_INVALID_CONSTRAINT, x ? x : jwk,
                           "x must be 32 bytes as 43 characters of unpadded base64url");
    return add_key(pass, &key, jwk->offset, keys);
}

bool abp_keys_read_list(abp_pass *pass, const abp_json *list, abp_span default_id, abp_buffer *keys)
{
    size_t before = keys->size;
    ABP_JSON_EACH (jwk, list)
        if (!read_jwk(pass, jwk, default_id, keys))
            return false;
    return keys->size > before || abp_deny_at(pass, ABP_INVALID_CONSTRAINT, list, NO_USABLE_KEY);
}

static bool read_json(abp_pass *pass, abp_span text, abp_span default_id, abp_buffer *keys)
{
    abp_document document;
    if (!abp_json_parse(pass, text, &abp_protocol_limits, &document))
        return false;
    const abp_json *list = abp_json_get(document.root, "keys");
    if (abp_json_is(list, ABP_JSON_ARRAY))
        return abp_keys_read_list(pass, list, default_id, keys);
    size_t before = keys->size;
    return read_jwk(pass, document.root, default_id, keys) &&
           (keys->size > before || abp_deny(pass, ABP_INVALID_CONSTRAINT, 0, NO_USABLE_KEY));
}

static bool read_pem(abp_pass *pass, abp_span text, abp_span id, abp_buffer *keys)
{
    if (abp_span_contains(text, "PRIVATE KEY-----"))
        return abp_deny(pass, ABP_INVALID_CONSTRAINT, 0, PRIVATE_KEY);
    abp_key key = {.id = id};
    return abp_pem_read_public_key(pass, text, key.bytes) && add_key(pass, &key, 0, keys);
}

bool abp_keys_read(abp_pass *pass, abp_span text, abp_span default_id, abp_buffer *keys)
{
    bool is_pem = abp_span_contains(text, "-----BEGIN") && !memchr(text.data, '{', text.size);
    return is_pem ? read_pem(pass, text, default_id, keys)
                  : read_json(pass, text, default_id, keys);
}
