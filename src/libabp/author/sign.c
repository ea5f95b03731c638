#include "author/sign.h"

#include "artifact/signature.h"
#include "author/seal.h"
#include "base/base64url.h"
#include "base/utf8.h"
#include "crypto/ed25519.h"
#include "rules/portability.h"
#include "json/canonical.h"
#include "json/edit.h"
#include "json/write.h"

#define ALGORITHM "Ed25519"

const char *abp_key_id_fault(const char *key_id)
{
    abp_span id = abp_span_of(key_id ? key_id : "");
    if (!abp_rule_admits(ABP_RULE_KEY_ID, id))
        return abp_rules[ABP_RULE_KEY_ID].expectation;
    if (abp_utf8_valid_size(id) < id.size)
        return "the string is not UTF-8";
    return abp_portability_value_fault(id, ABP_STRICT);
}

const abp_json *abp_signature_by(const abp_json *root, abp_span key_id)
{
    ABP_JSON_EACH (entry, abp_json_get(root, ABP_M_SIGNATURES))
        if (abp_span_equal(abp_signature_attribute(entry, ABP_M_KEY_ID), key_id))
            return entry;
    return NULL;
}

static const abp_json *unsigned_entry(abp_arena *arena, const abp_signing *signing,
                                      const char *purpose, const abp_digest *digest)
{
    abp_buffer out = {.arena = arena};
    abp_put_open(&out, '{');
    abp_put_open(abp_put_name(&out, ABP_M_PROTECTED), '{');
    abp_put_text(abp_put_name(&out, ABP_M_ALG), ALGORITHM);
    abp_put_bool(abp_put_name(&out, ABP_M_B64), false);
    abp_put_raw(abp_put_name(&out, ABP_M_CRIT), abp_span_of("[\"" ABP_M_B64 "\"]"));
    abp_put_string(abp_put_name(&out, ABP_M_KID), signing->key_id);
    abp_put_close(&out, '}');
    abp_put_open(abp_put_name(&out, ABP_M_SIGNED_ATTRIBUTES), '{');
    abp_put_text(abp_put_name(&out, ABP_M_ALGORITHM), ALGORITHM);
    abp_put_text(abp_put_name(&out, ABP_M_CONTENT_DIGEST), digest->text);
    abp_put_string(abp_put_name(&out, ABP_M_CREATED_AT), signing->created_at);
    abp_put_string(abp_put_name(&out, ABP_M_KEY_ID), signing->key_id);
    abp_put_text(abp_put_name(&out, ABP_M_PURPOSE), purpose);
    abp_put_close(&out, '}');
    abp_put_close(&out, '}');
    return abp_put_finish(&out);
}

abp_span abp_bytes_to_sign(abp_arena *arena, const abp_signing *signing, const char *purpose,
                           const abp_digest *digest)
{
    const abp_json *entry = unsigned_entry(arena, signing, purpose, digest);
    return entry ? abp_signing_input(arena, entry) : abp_span_of("");
}

const abp_json *abp_signature_make(abp_pass *pass, const abp_signing *signing, const char *purpose,
                                   const abp_digest *digest)
{
    const abp_json *entry = unsigned_entry(pass->arena, signing, purpose, digest);
    if (!entry) {
        abp_deny(pass, ABP_INVALID_ENCODING, 0, "the key id or the time is not UTF-8");
        return NULL;
    }
    unsigned char signature[ABP_SIGNATURE_SIZE];
    if (signing->signature) {
        memcpy(signature, signing->signature, sizeof signature);
    } else if (!abp_ed25519_sign(signing->private_key, abp_signing_input(pass->arena, entry),
                                 signature)) {
        pass->crypto_failed = true;
        return NULL;
    }
    char text[ABP_BASE64URL_SIZE(ABP_SIGNATURE_SIZE)];
    abp_base64url_encode(signature, sizeof signature, text);
    return abp_json_set(pass->arena, entry, entry, abp_span_of(ABP_M_SIGNATURE),
                        abp_json_quote(pass->arena, (abp_span){text, sizeof text}));
}

static const abp_json *with_entry(abp_arena *arena, const abp_json *root, const abp_json *entry)
{
    abp_span text = abp_json_canonical(arena, entry);
    const abp_json *old = abp_signature_by(root, abp_signature_attribute(entry, ABP_M_KEY_ID));
    if (old)
        return abp_json_replace(arena, root, old, text);
    if (!abp_json_get(root, ABP_M_SIGNATURES))
        root = abp_json_set(arena, root, root, abp_span_of(ABP_M_SIGNATURES), abp_span_of("[]"));
    return abp_json_append(arena, root, abp_json_get(root, ABP_M_SIGNATURES), text);
}

bool abp_sign_sealed(abp_pass *pass, const abp_signing *signing, const abp_limits *limits,
                     abp_sealed *sealed)
{
    const abp_json *before = sealed->document.root;
    const abp_json *entry = abp_signature_make(pass, signing, sealed->kind->name, &sealed->digest);
    const abp_json *after = entry ? with_entry(pass->arena, before, entry) : NULL;
    return after && abp_decode_derived(pass, sealed->kind, before, after, limits, sealed);
}
