/* The public calls that set up a verifier. One that fails changes nothing. */
#include "base/timestamp.h"
#include "base/utf8.h"
#include "keys/file.h"
#include "verify/support.h"
#include "verify/verifier.h"

#include <stdio.h>

const char *abp_verifier_error(const abp_verifier *verifier)
{
    return verifier ? verifier->error : "there is no verifier";
}

static abp_pass *begin_setting(abp_verifier *verifier)
{
    abp_pass_init(&verifier->pass, &verifier->settings);
    return &verifier->pass;
}

static bool deny_argument(abp_pass *pass, const char *reason)
{
    return abp_deny(pass, ABP_INVALID_TYPE, 0, reason);
}

/* `text` is what the setting was read from, if anything, so that the error can name the place. */
static abp_status end_setting(abp_verifier *verifier, bool accepted, abp_span text)
{
    const abp_denial *denial = &verifier->pass.denial;
    abp_status status = abp_pass_status(&verifier->pass, accepted);
    verifier->settings.exhausted = false;
    verifier->error[0] = '\0';
    if (status == ABP_INVALID && text.data) {
        abp_place place = abp_place_of(text, denial->offset);
        snprintf(verifier->error, sizeof verifier->error, "line %zu, column %zu: %s", place.line,
                 place.column, denial->reason);
    } else if (status != ABP_OK) {
        snprintf(verifier->error, sizeof verifier->error, "%s",
                 status == ABP_INVALID ? denial->reason : abp_status_text(status));
    }
    return status == ABP_INVALID ? ABP_BAD_ARGUMENT : status;
}

/* Adds what a file says to a verifier, whose settings arena is the pass's. */
typedef bool file_reader(abp_pass *pass, abp_verifier *verifier, abp_span text, const char *id);

/*
 * The settings arena is never emptied, so a file is first tried on a stand-in whose memory ends
 * here. A refused one then leaves nothing behind, not even a private key that was given by mistake.
 */
static bool try_file(abp_verifier *verifier, file_reader *read, abp_span text, const char *id)
{
    abp_pass *pass = &verifier->pass;
    abp_verifier stand_in = {0};
    abp_arena_init(&stand_in.settings, &verifier->settings.allocator);
    stand_in.ring = abp_key_ring_new(&stand_in.settings);
    pass->arena = &stand_in.settings;
    bool accepted = read(pass, &stand_in, text, id) && !stand_in.settings.exhausted;
    pass->arena = &verifier->settings;
    pass->arena->exhausted = stand_in.settings.exhausted;
    abp_without_subject(pass);
    abp_arena_free(&stand_in.settings);
    return accepted;
}

static abp_status load_file(abp_verifier *verifier, file_reader *read, abp_span text,
                            const char *id)
{
    if (!verifier)
        return ABP_BAD_ARGUMENT;
    abp_pass *pass = begin_setting(verifier);
    if (!text.data && text.size)
        return end_setting(verifier, deny_argument(pass, "the text is NULL"), ABP_NO_SPAN);
    if (text.size > abp_protocol_limits.most[ABP_LIMIT_BYTES])
        return end_setting(verifier, deny_argument(pass, "the text is larger than 5,000,000 bytes"),
                           ABP_NO_SPAN);
    text.data = text.data ? text.data : "";
    bool accepted = try_file(verifier, read, text, id);
    abp_span kept = accepted ? abp_arena_copy(pass->arena, text) : ABP_NO_SPAN;
    return end_setting(verifier, kept.data && read(pass, verifier, kept, id), text);
}

abp_status abp_verifier_set_limit(abp_verifier *verifier, const char *name, size_t value)
{
    if (!verifier)
        return ABP_BAD_ARGUMENT;
    bool accepted =
        abp_limits_set(begin_setting(verifier), &verifier->limits, abp_span_of(name ? name : ""),
                       value <= UINT32_MAX ? (int64_t)value : 0);
    return end_setting(verifier, accepted, ABP_NO_SPAN);
}

abp_status abp_verifier_set_engine(abp_verifier *verifier, abp_engine engine)
{
    if (!verifier)
        return ABP_BAD_ARGUMENT;
    abp_pass *pass = begin_setting(verifier);
    bool known = engine == ABP_ENGINE_OPENSSL || engine == ABP_ENGINE_SODIUM;
    verifier->engine = known ? engine : verifier->engine;
    return end_setting(verifier, known || deny_argument(pass, "there is no such engine"),
                       ABP_NO_SPAN);
}

abp_status abp_verifier_allow_unsigned(abp_verifier *verifier, bool allow)
{
    if (!verifier)
        return ABP_BAD_ARGUMENT;
    begin_setting(verifier);
    verifier->allow_unsigned = allow;
    return end_setting(verifier, true, ABP_NO_SPAN);
}

abp_status abp_verifier_set_time(abp_verifier *verifier, long long seconds)
{
    if (!verifier)
        return ABP_BAD_ARGUMENT;
    abp_pass *pass = begin_setting(verifier);
    if (seconds < ABP_EARLIEST_TIME || seconds > ABP_LATEST_TIME)
        return end_setting(
            verifier, deny_argument(pass, "the time is not in seconds, within the years 0 to 9999"),
            ABP_NO_SPAN);
    verifier->has_time = true;
    verifier->time = seconds;
    return end_setting(verifier, true, ABP_NO_SPAN);
}

abp_status abp_verifier_add_key(abp_verifier *verifier, const char *key_id,
                                const unsigned char key[ABP_KEY_SIZE])
{
    if (!verifier)
        return ABP_BAD_ARGUMENT;
    abp_pass *pass = begin_setting(verifier);
    if (!key || !key_id || !*key_id)
        return end_setting(verifier, deny_argument(pass, "a key needs bytes and an id"),
                           ABP_NO_SPAN);
    abp_key added = {.id = abp_arena_copy(pass->arena, abp_span_of(key_id))};
    memcpy(added.bytes, key, sizeof added.bytes);
    abp_buffer_add(&verifier->ring.keys, &added, sizeof added);
    return end_setting(verifier, true, ABP_NO_SPAN);
}

static bool read_keys(abp_pass *pass, abp_verifier *verifier, abp_span text, const char *id)
{
    abp_key_ring found = abp_key_ring_new(pass->arena);
    abp_span default_id = abp_arena_copy(pass->arena, abp_span_of(id ? id : ""));
    if (!abp_keys_read(pass, text, default_id, &found))
        return false;
    abp_key_ring_merge(&verifier->ring, &found);
    return true;
}

static bool read_trust(abp_pass *pass, abp_verifier *verifier, abp_span text, const char *id)
{
    (void)id;
    return abp_trust_add(pass, &verifier->trust, text);
}

static bool read_support(abp_pass *pass, abp_verifier *verifier, abp_span text, const char *id)
{
    (void)id;
    abp_document document;
    if (!abp_json_parse_typed(pass, text, &abp_protocol_limits, &document) ||
        !abp_support_check(pass, document.root) || pass->arena->exhausted)
        return false;
    verifier->support = document.root;
    return true;
}

abp_status abp_verifier_load_keys(abp_verifier *verifier, const void *text, size_t size,
                                  const char *default_id)
{
    return load_file(verifier, read_keys, (abp_span){text, size}, default_id);
}

abp_status abp_verifier_load_trust(abp_verifier *verifier, const void *text, size_t size)
{
    return load_file(verifier, read_trust, (abp_span){text, size}, NULL);
}

abp_status abp_verifier_load_support(abp_verifier *verifier, const void *text, size_t size)
{
    return load_file(verifier, read_support, (abp_span){text, size}, NULL);
}
