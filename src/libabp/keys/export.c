#include "keys/export.h"

#include "base/finding.h"
#include "crypto/ed25519.h"
#include "keys/form.h"
#include "keys/jwk.h"
#include "json/write.h"

#include <sodium.h>

static const char several_keys[] = "the file has several keys, and one must be chosen by its id";
static const char bare_key[] = "32 bare bytes could be the private key, which this would give away";

const char *abp_export_remedy(const abp_denial *denial)
{
    if (denial->reason == bare_key)
        return ABP_TO_CALL_PUBLIC;
    return denial->reason == several_keys ? ABP_TO_CHOOSE_KEY : NULL;
}

static bool add_public_half(abp_pass *pass, const abp_export *job, abp_span id, abp_key_ring *ring)
{
    abp_key key = {.id = id};
    unsigned char *secret = abp_arena_alloc(pass->arena, ABP_PRIVATE_KEY_SIZE);
    if (!secret || !abp_private_key_read(pass, job->file, job->passphrase, secret))
        return false;
    pass->crypto_failed |= !abp_ed25519_public_key(secret, key.bytes);
    return abp_key_ring_add(pass, ring, &key, 0);
}

static bool read_keys(abp_pass *pass, const abp_export *job, abp_key_ring *ring)
{
    abp_span id = job->default_id ? abp_span_of(job->default_id) : ABP_NO_ID;
    abp_key_file file;
    bool is_open = abp_key_file_open(pass, job->file, &file);
    if (is_open && file.form == ABP_KEY_BARE && !(job->options & ABP_BARE_KEY_IS_PUBLIC))
        return abp_key_deny(pass, bare_key);
    return is_open && (file.form >= ABP_KEY_PRIVATE ? add_public_half(pass, job, id, ring)
                                                    : abp_keys_read(pass, job->file, id, ring));
}

/* Of `count` keys, moves those that are wanted to the front, and returns how many they are. */
static size_t choose(const abp_export *job, abp_key *keys, size_t count)
{
    size_t chosen = 0;
    for (size_t i = 0; i < count; i++) {
        if (job->key_id && count == 1)
            keys[i].id = abp_span_of(job->key_id);
        if (keys[i].id.data == abp_no_id)
            keys[i].id = ABP_NO_SPAN;
        if (!job->key_id || abp_span_is(keys[i].id, job->key_id))
            keys[chosen++] = keys[i];
    }
    return chosen;
}

static void put_pem(abp_buffer *out, const abp_key *key)
{
    enum { START = sizeof ABP_SPKI_START - 1 };
    unsigned char der[START + ABP_KEY_SIZE] = ABP_SPKI_START;
    char line[sodium_base64_ENCODED_LEN(sizeof der, sodium_base64_VARIANT_ORIGINAL)];
    memcpy(der + START, key->bytes, ABP_KEY_SIZE);
    sodium_bin2base64(line, sizeof line, der, sizeof der, sodium_base64_VARIANT_ORIGINAL);
    abp_buffer_printf(out, "-----BEGIN PUBLIC KEY-----\n%s\n-----END PUBLIC KEY-----", line);
}

static void put_jwks(abp_buffer *out, const abp_key *keys, size_t count)
{
    abp_buffer_add_text(out, count > 1 ? "{\"keys\":[" : "");
    for (size_t i = 0; i < count; i++)
        abp_put_jwk(out, &keys[i]);
    abp_buffer_add_text(out, count > 1 ? "]}" : "");
}

bool abp_keys_export(abp_pass *pass, abp_export *job)
{
    abp_key_ring ring = abp_key_ring_new(pass->arena);
    if (!read_keys(pass, job, &ring) || pass->arena->exhausted)
        return false;
    abp_key *keys = (void *)ring.keys.data;
    size_t count = choose(job, keys, ring.keys.size / sizeof *keys);
    if (!count)
        return abp_key_deny(pass, "none of the file's keys has this id");
    if (count > 1 && job->options & ABP_KEY_AS_PEM)
        return abp_key_deny(pass, several_keys);
    abp_buffer out = {.arena = pass->arena};
    if (job->options & ABP_KEY_AS_PEM)
        put_pem(&out, keys);
    else
        put_jwks(&out, keys, count);
    if (job->options & ABP_KEY_AS_PEM && (keys->is_revoked || keys->has_start || keys->has_end))
        job->warning = "the key is revoked or limited in time, which PEM cannot say";
    abp_buffer_add_char(&out, '\n');
    job->output = abp_buffer_span(&out);
    return true;
}
