#include "artifact/signature.h"

#include "artifact/checks.h"
#include "base/base64url.h"
#include "base/buffer.h"
#include "crypto/ed25519.h"
#include "json/canonical.h"

static const abp_bindings bindings = {
    ABP_SCALAR_BINDINGS,
    [ABP_RULE_SIGNATURE_ENTRY] = ABP_BIND(.in_turn = true),
    [ABP_RULE_PROTECTED_HEADER] = ABP_BIND(.in_turn = true, .one_subject = true),
    [ABP_RULE_SIGNED_ATTRIBUTES] = ABP_BIND(.in_turn = true, .one_subject = true),
    [ABP_RULE_HEADER_ALGORITHM] = ABP_BIND(.value_code = ABP_SIGNATURE_ALGORITHM_UNSUPPORTED),
    [ABP_RULE_SIGNED_ALGORITHM] = ABP_BIND(.value_code = ABP_SIGNATURE_ALGORITHM_UNSUPPORTED),
};

static const abp_json *attribute(const abp_json *entry, const char *name)
{
    return abp_json_get(abp_json_get(entry, ABP_M_SIGNED_ATTRIBUTES), name);
}

abp_span abp_signature_attribute(const abp_json *entry, const char *name)
{
    return abp_json_text(attribute(entry, name));
}

bool abp_signature_is_stale(const abp_json *entry, const abp_digest *digest)
{
    return !abp_span_equal(abp_signature_attribute(entry, ABP_M_CONTENT_DIGEST),
                           abp_digest_span(digest));
}

static bool read_signature(const abp_json *entry, unsigned char signature[ABP_SIGNATURE_SIZE])
{
    abp_span text = abp_json_text(abp_json_get(entry, ABP_M_SIGNATURE));
    return abp_base64url_decode_exactly(text, signature, ABP_SIGNATURE_SIZE);
}

/* The walker's denial, under the one code and the short subjects that the protocol gives. */
static bool deny_shape(abp_pass *pass, const abp_json *entry)
{
    if (pass->denial.code != ABP_SIGNATURE_ALGORITHM_UNSUPPORTED)
        pass->denial.code = ABP_SIGNATURE_MALFORMED;
    return pass->denial.offset == entry->offset && abp_without_subject(pass);
}

bool abp_signature_check(abp_pass *pass, const abp_json *value)
{
    if (!abp_walk(pass, bindings, ABP_RULE_SIGNATURE_ENTRY, value))
        return deny_shape(pass, value);
    const abp_json *kid = abp_json_get(abp_json_get(value, ABP_M_PROTECTED), ABP_M_KID);
    if (!abp_span_equal(abp_json_text(kid), abp_signature_attribute(value, ABP_M_KEY_ID)))
        return abp_deny_at(pass, ABP_SIGNATURE_MALFORMED, kid, "kid must equal the signed key_id");
    unsigned char signature[ABP_SIGNATURE_SIZE];
    return read_signature(value, signature) ||
           abp_deny_at(pass, ABP_SIGNATURE_MALFORMED, abp_json_get(value, ABP_M_SIGNATURE),
                       "expected 64 bytes as 86 characters of base64url") ||
           abp_within(pass, ABP_M_SIGNATURE);
}

bool abp_signature_check_for(abp_pass *pass, const abp_json *entry, const char *purpose)
{
    return abp_signature_check(pass, entry) &&
           (abp_json_text_is(attribute(entry, ABP_M_PURPOSE), purpose) ||
            abp_deny_at(pass, ABP_INVALID_CONSTRAINT, attribute(entry, ABP_M_PURPOSE),
                        "the signature was made for another kind of artifact"));
}

bool abp_check_signers_differ(abp_pass *pass, const abp_json *value)
{
    abp_index signers = abp_index_new(pass->arena, value->size);
    ABP_JSON_EACH (entry, value) {
        const abp_json *id = attribute(entry, ABP_M_KEY_ID);
        if (abp_json_is(id, ABP_JSON_STRING))
            abp_index_add(&signers, abp_json_text(id), id);
    }
    if (!abp_index_sort(&signers))
        return false;
    const abp_entry *repeat = abp_index_repeat(&signers);
    return !repeat || abp_deny_at(pass, ABP_INVALID_CONSTRAINT, repeat->value,
                                  "an earlier signature has the same key_id");
}

abp_span abp_signing_input(abp_arena *arena, const abp_json *entry)
{
    abp_span header = abp_json_canonical(arena, abp_json_get(entry, ABP_M_PROTECTED));
    abp_buffer input = {.arena = arena};
    char *encoded = abp_buffer_extend(&input, ABP_BASE64URL_SIZE(header.size));
    if (encoded)
        abp_base64url_encode(header.data, header.size, encoded);
    abp_buffer_add_char(&input, '.');
    abp_buffer_add_span(&input,
                        abp_json_canonical(arena, abp_json_get(entry, ABP_M_SIGNED_ATTRIBUTES)));
    return abp_buffer_span(&input);
}

const char *abp_keys_excuse(const abp_keys *keys, abp_span id)
{
    for (size_t i = 0; i < keys->passed_count; i++)
        if (abp_span_equal(keys->passed_over[i].id, id))
            return keys->passed_over[i].reason;
    return NULL;
}

/* The first few, ended by "..." if there are more and by NULL; or NULL. */
static const char *const *ids_of(abp_arena *arena, const abp_keys *keys)
{
    enum { MOST_IDS = 16 };
    const char **ids = abp_arena_array(arena, MOST_IDS + 2, sizeof *ids);
    for (size_t i = 0; ids && i < keys->count && i <= MOST_IDS; i++)
        ids[i] = i < MOST_IDS ? abp_arena_copy(arena, keys->items[i].id).data : "...";
    return ids;
}

static void deny_keyless(abp_pass *pass, const abp_json *id, const abp_keys *keys)
{
    const char *excuse = abp_keys_excuse(keys, abp_json_text(id));
    abp_deny_at(pass, ABP_SIGNATURE_KEY_UNSUPPORTED, id,
                excuse ? excuse : "no supplied key has this id");
    abp_with_choices(pass, excuse ? NULL : ids_of(pass->arena, keys));
}

static void deny_unverified(abp_pass *pass, const abp_json *entry, const abp_keys *keys,
                            bool matched, bool usable)
{
    const abp_json *id = attribute(entry, ABP_M_KEY_ID);
    if (!matched)
        deny_keyless(pass, id, keys);
    else if (!usable)
        abp_deny_at(pass, ABP_SIGNATURE_ALGORITHM_UNSUPPORTED, id,
                    "the supplied key with this id is not a usable Ed25519 public key");
    else
        abp_deny_at(pass, ABP_SIGNATURE_NOT_VERIFIED, abp_json_get(entry, ABP_M_SIGNATURE),
                    "the signature does not verify under the supplied key");
}

const abp_key *abp_signature_verify(abp_pass *pass, const abp_json *entry, const abp_keys *keys)
{
    abp_span id = abp_signature_attribute(entry, ABP_M_KEY_ID);
    abp_span message = abp_signing_input(pass->arena, entry);
    unsigned char signature[ABP_SIGNATURE_SIZE] = {0};
    read_signature(entry, signature);
    bool matched = false;
    bool usable = false;
    for (size_t i = 0; i < keys->count && !pass->arena->exhausted; i++) {
        const abp_key *key = &keys->items[i];
        if (!abp_span_equal(key->id, id))
            continue;
        abp_ed25519_outcome outcome =
            abp_ed25519_verify(keys->engine, key->bytes, signature, message);
        if (outcome == ABP_ED25519_VERIFIED)
            return key;
        pass->crypto_failed |= outcome == ABP_ED25519_FAILURE;
        matched = true;
        usable |= outcome != ABP_ED25519_UNUSABLE_KEY;
    }
    deny_unverified(pass, entry, keys, matched, usable);
    return NULL;
}

const abp_key *abp_signature_verify_for(abp_pass *pass, const abp_json *entry, const abp_keys *keys,
                                        const abp_digest *digest)
{
    const abp_key *key = abp_signature_verify(pass, entry, keys);
    if (!key || !abp_signature_is_stale(entry, digest))
        return key;
    abp_deny_at(pass, ABP_DIGEST_MISMATCH, attribute(entry, ABP_M_CONTENT_DIGEST),
                "the signature is genuine, but for other content");
    return NULL;
}
