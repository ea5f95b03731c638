#include "verify/keys.h"

#include "base/base64url.h"
#include "json/parse.h"

#include <openssl/err.h>
#include <openssl/pem.h>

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

static bool contains(abp_span text, const char *part)
{
    for (; text.size; text = abp_span_after(text, 1))
        if (abp_span_starts_with(text, part))
            return true;
    return false;
}

/* Without this OpenSSL would ask on the terminal when it meets an encrypted block. */
/* NOLINTNEXTLINE(readability-non-const-parameter): the signature is OpenSSL's. */
static int no_password(char *buffer, int size, int writing, void *context)
{
    (void)buffer, (void)size, (void)writing, (void)context;
    return -1;
}

static bool decode_pem(BIO *source, abp_key *key)
{
    size_t size = sizeof key->bytes;
    EVP_PKEY *decoded = PEM_read_bio_PUBKEY(source, NULL, no_password, NULL);
    bool usable = decoded && EVP_PKEY_get_id(decoded) == EVP_PKEY_ED25519 &&
                  EVP_PKEY_get_raw_public_key(decoded, key->bytes, &size) == 1;
    EVP_PKEY_free(decoded);
    return usable;
}

abp_span abp_pem_unindent(abp_arena *arena, abp_span text)
{
    abp_buffer out = {.arena = arena};
    bool in_line = false;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        bool ends_line = c == '\n' || c == '\r'; /* RFC 7468 §3 allows CRLF, CR and LF */
        if (!in_line && (ends_line || c == ' ' || c == '\t'))
            continue;
        abp_buffer_add_char(&out, (char)(ends_line ? '\n' : c));
        in_line = !ends_line;
    }
    abp_buffer_add_text(&out, in_line ? "\n" : "");
    return abp_buffer_span(&out);
}

static bool read_pem(abp_pass *pass, abp_span text, abp_span id, abp_buffer *keys)
{
    if (contains(text, "PRIVATE KEY-----"))
        return abp_deny(pass, ABP_INVALID_CONSTRAINT, 0, PRIVATE_KEY);
    text = abp_pem_unindent(pass->arena, text);
    abp_key key = {.id = id};
    ERR_set_mark();
    BIO *source = BIO_new_mem_buf(text.data, (int)text.size);
    pass->crypto_failed |= !source;
    bool usable = source && decode_pem(source, &key);
    char *rest = NULL;
    long left = source ? BIO_get_mem_data(source, &rest) : 0;
    bool more = left > 0 && contains((abp_span){rest, (size_t)left}, "-----BEGIN");
    BIO_free(source);
    ERR_pop_to_mark();
    if (!usable)
        return abp_deny(pass, ABP_INVALID_CONSTRAINT, 0,
                        "the PEM text is not an Ed25519 PUBLIC KEY");
    if (more)
        return abp_deny(pass, ABP_INVALID_CARDINALITY, 0,
                        "a PEM file holds one key; use a file for each, or a JWK Set");
    return add_key(pass, &key, 0, keys);
}

bool abp_keys_read(abp_pass *pass, abp_span text, abp_span default_id, abp_buffer *keys)
{
    if (text.size > abp_protocol_limits.most[ABP_LIMIT_BYTES])
        return abp_deny_limit(pass, ABP_LIMIT_BYTES, 0);
    bool is_pem = contains(text, "-----BEGIN") && !memchr(text.data, '{', text.size);
    return is_pem ? read_pem(pass, text, default_id, keys)
                  : read_json(pass, text, default_id, keys);
}
