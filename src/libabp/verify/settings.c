/* The settings of abp/abp.h. */
#include "base/timestamp.h"
#include "crypto/ed25519.h"
#include "keys/file.h"
#include "verify/setting.h"
#include "verify/support.h"

#include <stdio.h>

/* ---- Values ---- */

abp_status abp_verifier_set_limit(abp_verifier *verifier, const char *name, size_t value)
{
    int limit = name ? abp_span_find(abp_span_of(name), abp_limit_names) : -1;
    if (!verifier || limit < 0)
        return abp_setting_end(verifier, "no decoder limit has this name; they are bytes, depth, "
                                         "members, items, nodes, string, key and number_lexeme");
    abp_pass_init(&verifier->pass, &verifier->work);
    if (abp_limits_set(&verifier->pass, &verifier->settings.limits, abp_span_of(name),
                       value <= UINT32_MAX ? (int64_t)value : 0))
        return abp_setting_end(verifier, NULL);
    char fault[ABP_ERROR_SIZE];
    snprintf(fault, sizeof fault, "the limit on %s is a whole number from 1 to %u", name,
             abp_protocol_limits.most[limit]);
    return abp_setting_end(verifier, fault);
}

size_t abp_verifier_limit(const abp_verifier *verifier, const char *name)
{
    int limit = verifier && name ? abp_span_find(abp_span_of(name), abp_limit_names) : -1;
    return limit < 0 ? 0 : verifier->settings.limits.most[limit];
}

abp_status abp_verifier_set_encoding(abp_verifier *verifier, abp_kind kind, abp_encoding encoding)
{
    unsigned last = kind == ABP_ENVELOPE ? ABP_IN_MCP_TASK : ABP_IN_CBOR;
    if (!verifier || (unsigned)kind >= ABP_KIND_COUNT || (unsigned)encoding > last)
        return abp_setting_end(verifier, "no artifact of this kind has such an encoding");
    verifier->settings.encodings[kind] = encoding;
    return abp_setting_end(verifier, NULL);
}

abp_status abp_verifier_set_engine(abp_verifier *verifier, abp_engine engine)
{
    if (!verifier || (engine != ABP_ENGINE_OPENSSL && engine != ABP_ENGINE_SODIUM))
        return abp_setting_end(verifier, "there is no such engine");
    if (engine == ABP_ENGINE_SODIUM && abp_ed25519_sodium_uses_cofactor())
        return abp_setting_end(verifier, "this libsodium verifies with the cofactor, so it accepts "
                                         "signatures that the protocol rejects; use OpenSSL");
    verifier->settings.engine = engine;
    return abp_setting_end(verifier, NULL);
}

abp_status abp_verifier_allow_unsigned(abp_verifier *verifier, bool allow)
{
    if (verifier)
        verifier->settings.demands.allows_unsigned = allow;
    return abp_setting_end(verifier, NULL);
}

abp_status abp_verifier_set_time(abp_verifier *verifier, long long seconds)
{
    if (!verifier || seconds < ABP_EARLIEST_TIME || seconds > ABP_LATEST_TIME)
        return abp_setting_end(verifier, "the time is not in seconds, within the years 0 to 9999");
    verifier->settings.has_time = true;
    verifier->settings.time = seconds;
    verifier->settings.time_is_clock = false;
    return abp_setting_end(verifier, NULL);
}

abp_status abp_verifier_set_clock(abp_verifier *verifier, long long seconds)
{
    abp_status status = abp_verifier_set_time(verifier, seconds);
    if (status == ABP_OK)
        verifier->settings.time_is_clock = true;
    return status;
}

abp_status abp_verifier_expect_digest(abp_verifier *verifier, const char *digest)
{
    const char *fault = digest ? abp_setting_digest_fault(digest) : NULL;
    if (verifier && !fault) {
        abp_digest *expected = &verifier->settings.demands.expected;
        memcpy(expected->text, digest ? digest : "", digest ? sizeof expected->text : 1);
    }
    return abp_setting_end(verifier, fault);
}

abp_status abp_verifier_add_key(abp_verifier *verifier, const char *key_id,
                                const unsigned char key[ABP_KEY_SIZE])
{
    if (!verifier || !key || !key_id || !*key_id)
        return abp_setting_end(verifier, "a key needs bytes and an id");
    abp_arena *store = abp_verifier_own_store(verifier);
    abp_key added = {.id = store ? abp_arena_copy(store, abp_span_of(key_id)) : ABP_NO_SPAN};
    memcpy(added.bytes, key, sizeof added.bytes);
    if (added.id.data)
        abp_buffer_add(&verifier->settings.ring.keys, &added, sizeof added);
    return abp_setting_stored(verifier, store);
}

/* ---- Files ---- */

static bool read_keys(abp_pass *pass, abp_settings *settings, abp_span text, const char *id)
{
    return abp_keys_read(pass, text, abp_arena_copy(pass->arena, abp_span_of(id ? id : "")),
                         &settings->ring);
}

static bool read_keys_as(abp_pass *pass, abp_settings *settings, abp_span text, const char *id)
{
    abp_buffer *keys = &settings->ring.keys;
    if (!read_keys(pass, settings, text, id))
        return false;
    if (keys->size == sizeof(abp_key))
        ((abp_key *)(void *)keys->data)->id = abp_arena_copy(pass->arena, abp_span_of(id));
    return true;
}

static bool read_trust(abp_pass *pass, abp_settings *settings, abp_span text, const char *id)
{
    (void)id;
    return abp_trust_load(pass, text, &settings->demands.trust);
}

static bool read_lock(abp_pass *pass, abp_settings *settings, abp_span text, const char *id)
{
    (void)id;
    abp_lock *lock = &settings->demands.lock;
    return abp_lock_read(pass, text, lock) &&
           (lock->ids.count ||
            abp_deny_at(pass, ABP_INVALID_CONSTRAINT, abp_json_get(lock->root, ABP_M_RELEASES),
                        "the lock lists no release, so nothing could pass"));
}

static bool read_policy(abp_pass *pass, abp_settings *settings, abp_span text, const char *id)
{
    (void)id;
    return abp_policy_read(pass, text, &settings->demands.policy);
}

static bool read_support(abp_pass *pass, abp_settings *settings, abp_span text, const char *id)
{
    (void)id;
    abp_document document;
    if (!abp_json_parse_typed(pass, text, &abp_protocol_limits, &document) ||
        !abp_support_check(pass, document.root))
        return false;
    settings->support = document.root;
    return true;
}

abp_status abp_verifier_load_keys(abp_verifier *verifier, const void *text, size_t size,
                                  const char *default_id)
{
    return abp_setting_load(verifier, read_keys, "keys", (abp_span){text, size}, default_id);
}

abp_status abp_verifier_load_keys_as(abp_verifier *verifier, const void *text, size_t size,
                                     const char *id)
{
    if (!id || !*id)
        return abp_setting_end(verifier, "a key needs bytes and an id");
    return abp_setting_load(verifier, read_keys_as, "keys", (abp_span){text, size}, id);
}

abp_status abp_verifier_load_trust(abp_verifier *verifier, const void *text, size_t size)
{
    return abp_setting_load(verifier, read_trust, "trust", (abp_span){text, size}, NULL);
}

abp_status abp_verifier_load_lock(abp_verifier *verifier, const void *text, size_t size)
{
    if (verifier && verifier->settings.demands.lock.root)
        return abp_setting_end(verifier, "a verifier takes one lock; for another, make a new one");
    return abp_setting_load(verifier, read_lock, "lock", (abp_span){text, size}, NULL);
}

abp_status abp_verifier_load_policy(abp_verifier *verifier, const void *text, size_t size)
{
    return abp_setting_load(verifier, read_policy, "policy", (abp_span){text, size}, NULL);
}

abp_status abp_verifier_load_support(abp_verifier *verifier, const void *text, size_t size)
{
    return abp_setting_load(verifier, read_support, NULL, (abp_span){text, size}, NULL);
}
