/* The public calls that set up a verifier. One that fails changes nothing. */
#include "base/utf8.h"
#include "verify/keys.h"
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

/* A copy of a file that a person may have saved. ABP_NO_SPAN, with the pass stopped, on failure. */
static abp_span keep_text(abp_pass *pass, const void *text, size_t size)
{
    if (!text && size)
        deny_argument(pass, "the text is NULL");
    else if (size > abp_protocol_limits.most[ABP_LIMIT_BYTES])
        deny_argument(pass, "the text is larger than 5,000,000 bytes");
    else
        return abp_utf8_skip_bom(abp_arena_copy(pass->arena, (abp_span){text, size}));
    return ABP_NO_SPAN;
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
    abp_buffer_add(&verifier->keys, &added, sizeof added);
    return end_setting(verifier, true, ABP_NO_SPAN);
}

abp_status abp_verifier_load_keys(abp_verifier *verifier, const void *text, size_t size,
                                  const char *default_id)
{
    if (!verifier)
        return ABP_BAD_ARGUMENT;
    abp_pass *pass = begin_setting(verifier);
    abp_span id = abp_arena_copy(pass->arena, abp_span_of(default_id ? default_id : ""));
    abp_span kept = keep_text(pass, text, size);
    abp_buffer found = {.arena = pass->arena};
    bool accepted = kept.data && abp_keys_read(pass, kept, id, &found);
    if (accepted)
        abp_buffer_add_span(&verifier->keys, abp_buffer_span(&found));
    return end_setting(verifier, accepted, kept);
}

abp_status abp_verifier_load_trust(abp_verifier *verifier, const void *text, size_t size)
{
    if (!verifier)
        return ABP_BAD_ARGUMENT;
    abp_pass *pass = begin_setting(verifier);
    abp_span kept = keep_text(pass, text, size);
    return end_setting(verifier, kept.data && abp_trust_add(pass, &verifier->trust, kept), kept);
}

abp_status abp_verifier_load_support(abp_verifier *verifier, const void *text, size_t size)
{
    if (!verifier)
        return ABP_BAD_ARGUMENT;
    abp_pass *pass = begin_setting(verifier);
    abp_span kept = keep_text(pass, text, size);
    abp_document document;
    bool accepted = kept.data && abp_json_parse(pass, kept, &abp_protocol_limits, &document) &&
                    abp_support_check(pass, document.root) && !pass->arena->exhausted;
    if (accepted)
        verifier->support = document.root;
    return end_setting(verifier, accepted, kept);
}
