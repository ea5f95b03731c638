#include "verify/setting.h"

#include <stdio.h>

const char *abp_verifier_error(const abp_verifier *verifier)
{
    return verifier ? verifier->error : "there is no verifier";
}

const abp_finding *abp_verifier_finding(const abp_verifier *verifier)
{
    return verifier && verifier->error[0] ? &verifier->refusal : NULL;
}

static abp_status refuse(abp_verifier *verifier, abp_status status, const char *reason)
{
    snprintf(verifier->error, sizeof verifier->error, "%s",
             reason ? reason : abp_status_text(status));
    verifier->refusal = (abp_finding){ABP_ERROR, "error", .message = verifier->error};
    return status;
}

abp_status abp_setting_end(abp_verifier *verifier, const char *fault)
{
    if (!verifier)
        return ABP_BAD_ARGUMENT;
    verifier->error[0] = '\0';
    return fault ? refuse(verifier, ABP_BAD_ARGUMENT, fault) : ABP_OK;
}

abp_status abp_setting_stored(abp_verifier *verifier, abp_arena *store)
{
    if (store && !store->exhausted)
        return abp_setting_end(verifier, NULL);
    if (store)
        store->exhausted = false;
    return refuse(verifier, ABP_NO_MEMORY, NULL);
}

const char *abp_setting_digest_fault(const char *digest)
{
    return digest && abp_digest_fault(abp_span_of(digest)) == ABP_NO_CODE
               ? NULL
               : "a digest is sha-256: and 43 characters of base64url";
}

abp_status abp_setting_refuse_file(abp_verifier *verifier, const abp_pass *pass,
                                   const abp_text *source)
{
    abp_arena *memory = &verifier->refusal_memory;
    abp_finding finding = abp_explain_denial(pass->arena, source, &pass->denial);
    abp_place place = abp_place_of(source->text, pass->denial.offset);
    abp_arena_reset(memory);
    verifier->refusal = abp_finding_copy(memory, &finding);
    verifier->refusal.severity = ABP_ERROR;
    snprintf(verifier->error, sizeof verifier->error, "line %zu, column %zu: %s", place.line,
             place.column, pass->denial.reason);
    return pass->arena->exhausted || memory->exhausted ? refuse(verifier, ABP_NO_MEMORY, NULL)
                                                       : ABP_BAD_ARGUMENT;
}

/* What a file is read into: nothing that it could add to, and all that it could replace. */
static abp_settings blank_for(const abp_settings *settings, abp_arena *arena)
{
    return (abp_settings){.ring = abp_key_ring_new(arena),
                          .demands = {.trust.first.file = settings->demands.trust.file_count,
                                      .lock = settings->demands.lock,
                                      .policy.arena = arena},
                          .support = settings->support,
                          .host = settings->host};
}

/* A file adds to only one of the three, so running out of memory changes nothing. */
static bool take_over(abp_arena *store, abp_settings *settings, const abp_settings *read)
{
    abp_key_ring_merge(&settings->ring, &read->ring);
    abp_buffer_add_span(&settings->demands.policy, abp_buffer_span(&read->demands.policy));
    if (store->exhausted || !abp_trust_merge(store, &settings->demands.trust, &read->demands.trust))
        return false;
    settings->demands.lock = read->demands.lock;
    settings->support = read->support;
    settings->host = read->host;
    return true;
}

static abp_status read_file(abp_verifier *verifier, abp_setting_reader *read, abp_text source,
                            const char *id, abp_arena *arena)
{
    abp_pass *pass = &verifier->pass;
    abp_settings found = blank_for(&verifier->settings, arena);
    abp_pass_init(pass, arena);
    source.text = abp_arena_copy(arena, source.text);
    abp_status status =
        abp_pass_status(pass, source.text.data && read(pass, &found, source.text, id));
    if (status != ABP_OK)
        return status == ABP_INVALID ? abp_setting_refuse_file(verifier, pass, &source)
                                     : refuse(verifier, status, NULL);
    abp_arena *store = abp_verifier_own_store(verifier);
    if (store && !take_over(store, &verifier->settings, &found))
        store->exhausted = true;
    return abp_setting_stored(verifier, store);
}

/* A refused file leaves nothing behind, not even a private key that was given by mistake. */
abp_status abp_setting_load(abp_verifier *verifier, abp_setting_reader *read, const char *input,
                            abp_span text, const char *id)
{
    if (!verifier || (!text.data && text.size))
        return abp_setting_end(verifier, "the text is NULL");
    if (text.size > ABP_MAX_SIZE)
        return abp_setting_end(verifier, "the text is larger than 5,000,000 bytes");
    text.data = text.data ? text.data : "";
    abp_arena *arena = abp_file_store_new(verifier);
    if (!arena)
        return refuse(verifier, ABP_NO_MEMORY, NULL);
    abp_status status =
        read_file(verifier, read, (abp_text){text, ABP_SETTING_TEXT, .input = input}, id, arena);
    abp_pass_init(&verifier->pass, &verifier->work);
    abp_file_store_end(verifier, arena, status == ABP_OK);
    return status;
}
