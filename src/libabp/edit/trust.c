/* Adding keys to a trust file, revoking them, and withdrawing a release. */
#include "edit/edit.h"
#include "keys/jwk.h"
#include "verify/setting.h"
#include "json/canonical.h"
#include "json/edit.h"
#include "json/path.h"
#include "json/write.h"

typedef struct trust_edit {
    abp_edit edit;
    abp_trust table; /* what the file said before */
    const abp_json *root;
} trust_edit;

/* ---- The two ends ---- */

static abp_status begin(trust_edit *t, const char *fault, abp_span text, abp_result *result)
{
    abp_document file;
    if (fault)
        abp_result_refuse(result, fault);
    if (fault || !abp_edit_begin(&t->edit, "trust", text, "{}", result))
        return ABP_BAD_ARGUMENT;
    if (!abp_trust_read(&t->edit.pass, t->edit.source.text, &file, &t->table))
        return abp_edit_refuse(&t->edit);
    t->root = file.root;
    return ABP_OK;
}

static bool reads_back(abp_pass *pass, abp_span text)
{
    return abp_trust_load(pass, text, &(abp_trust){.file_count = 0});
}

/* Sets the list at the end of `path`, and makes the objects on the way to it. */
static abp_status end(trust_edit *t, const char *const *path, abp_buffer *list)
{
    abp_arena *arena = &t->edit.work;
    abp_buffer pointer = {.arena = arena};
    abp_buffer made = {.arena = arena};
    abp_put_close(list, ']');
    for (; *path && t->edit.has_changed; path++) {
        abp_buffer_printf(&pointer, "/%s", *path);
        if (!path[1] || !abp_json_at_pointer(t->root, abp_buffer_span(&pointer)))
            t->root = abp_json_set_at(arena, t->root, abp_buffer_span(&pointer),
                                      path[1] ? abp_span_of("{}") : abp_buffer_span(list));
    }
    if (t->root && t->edit.has_changed)
        abp_put_pretty(&made, t->root);
    return abp_edit_end(&t->edit, reads_back, abp_buffer_span(&made));
}

static void warn(trust_edit *t, abp_span id, const char *what)
{
    abp_arena *arena = &t->edit.work;
    abp_result_add(t->edit.result, &(abp_finding){ABP_WARNING, .message = abp_format(
                                                                   arena, "the key \"%s\" %s",
                                                                   abp_excerpt(arena, id), what)});
}

static void warn_left_out(trust_edit *t, const abp_passed_key *passed)
{
    warn(t, passed->id, abp_format(&t->edit.work, "is left out: %s", passed->reason));
}

static const char *keys_fault(const abp_verifier *keys)
{
    if (!keys || !keys->settings.ring.keys.size)
        return "the verifier has no key";
    ABP_EACH (abp_key, key, &keys->settings.ring.keys)
        if (abp_utf8_valid_size(key->id) < key->id.size)
            return "a key's id is not UTF-8";
    return NULL;
}

/* ---- Adding ---- */

static abp_span identity_of(abp_arena *arena, const abp_json *jwk)
{
    abp_buffer both = {.arena = arena};
    abp_put_value(&both, abp_json_get(jwk, "x"));
    abp_put_value(&both, abp_json_get(jwk, "kid"));
    return abp_buffer_span(&both);
}

/* An entry of the producer's, old or new. One that is NULL has been merged into an earlier one. */
typedef struct slot {
    const abp_json *jwk;
    const abp_key *key; /* if it is new */
} slot;

/* The entry keeps what the new key does not state, such as an exp. */
static void update(trust_edit *t, slot *kept, slot *added, const char *producer)
{
    abp_arena *arena = &t->edit.work;
    ABP_JSON_EACH (member, added->jwk) {
        abp_span name = abp_json_name(member);
        const abp_json *was = abp_json_find(kept->jwk, name);
        bool is_marked = abp_span_is(name, ABP_M_REVOKED) && abp_jwk_is_revoked(kept->jwk);
        if (is_marked || abp_json_equal(arena, was, member))
            continue;
        abp_span value = abp_json_canonical(arena, member);
        kept->jwk = abp_json_set(arena, kept->jwk, kept->jwk, name, value);
        abp_edit_note(&t->edit, "%s: set %.*s of the key \"%s\" to %.*s", producer, (int)name.size,
                      name.data, abp_excerpt(arena, added->key->id), (int)value.size, value.data);
    }
    added->jwk = NULL;
}

static abp_buffer slots_of(trust_edit *t, const abp_key_ring *ring, const char *producer)
{
    abp_arena *arena = &t->edit.work;
    abp_buffer slots = {.arena = arena};
    const abp_json *entry = abp_json_get(abp_json_get(t->root, ABP_M_PRODUCERS), producer);
    ABP_JSON_EACH (jwk, abp_json_get(entry, ABP_M_KEYS))
        abp_buffer_add(&slots, &(slot){jwk, NULL}, sizeof(slot));
    ABP_EACH (abp_key, key, &ring->keys) {
        abp_buffer jwk = {.arena = arena};
        abp_put_jwk(&jwk, key);
        abp_buffer_add(&slots, &(slot){abp_put_finish(&jwk), key}, sizeof(slot));
        if (key->is_revoked || abp_trust_has(&t->table, ABP_REVOKED_KEYS, abp_key_span(key->bytes)))
            warn(t, key->id, "is revoked, and stays so");
    }
    return slots;
}

static void merge_slots(trust_edit *t, const abp_buffer *slots, const char *producer)
{
    abp_arena *arena = &t->edit.work;
    abp_index known = {.arena = arena};
    ABP_EACH (slot, one, slots)
        if (!abp_jwk_is_passed_over(one->jwk))
            abp_index_add(&known, identity_of(arena, one->jwk), one);
    if (!abp_index_sort(&known))
        return;
    ABP_EACH (slot, one, slots) {
        if (!one->key)
            continue;
        const abp_entry *first = abp_index_find(&known, identity_of(arena, one->jwk));
        if (first && first->value != one)
            update(t, (slot *)first->value, (slot *)one, producer);
        else
            abp_edit_note(&t->edit, "%s: added the key \"%s\", %s", producer,
                          abp_excerpt(arena, one->key->id),
                          abp_safe(arena, abp_key_text(arena, one->key->bytes)));
    }
}

abp_status abp_trust_add_keys(const void *text, size_t size, const char *producer,
                              const abp_verifier *keys, abp_result *result)
{
    trust_edit t = {.root = NULL};
    if (!producer || !abp_rule_admits(ABP_RULE_IDENTIFIER, abp_span_of(producer)))
        return abp_result_refuse(
            result, "a producer is the part of an id before the slash, such as com.example");
    abp_status status = begin(&t, keys_fault(keys), (abp_span){text, size}, result);
    if (status != ABP_OK)
        return status;
    abp_buffer slots = slots_of(&t, &keys->settings.ring, producer);
    ABP_EACH (abp_passed_key, passed, &keys->settings.ring.passed_over)
        warn_left_out(&t, passed);
    merge_slots(&t, &slots, producer);
    abp_buffer list = {.arena = &t.edit.work};
    abp_put_open(&list, '[');
    ABP_EACH (slot, one, &slots)
        if (one->jwk)
            abp_put_value(&list, one->jwk);
    return end(&t, ABP_WORDS(ABP_M_PRODUCERS, producer, ABP_M_KEYS), &list);
}

/* ---- Revoking ---- */

/* A list under `revoked`, still open. */
static abp_buffer open_list(trust_edit *t, const char *name)
{
    abp_buffer list = {.arena = &t->edit.work};
    abp_put_open(&list, '[');
    ABP_JSON_EACH (item, abp_json_get(abp_json_get(t->root, ABP_M_REVOKED), name))
        abp_put_value(&list, item);
    return list;
}

/* Each key's text, to the first producer that has it. */
static abp_index owners_of_keys(trust_edit *t)
{
    abp_index owners = {.arena = &t->edit.work};
    ABP_JSON_EACH (producer, abp_json_get(t->root, ABP_M_PRODUCERS))
        ABP_JSON_EACH (jwk, abp_json_get(producer, ABP_M_KEYS))
            abp_index_add(&owners, abp_json_text(abp_json_get(jwk, "x")), producer);
    abp_index_sort(&owners);
    return owners;
}

static void revoke(trust_edit *t, const abp_index *owners, const abp_entry *key, abp_buffer *list)
{
    abp_arena *arena = &t->edit.work;
    const abp_span *id = key->value;
    abp_span x = abp_key_text(arena, (const unsigned char *)key->key.data);
    const abp_json *owner = abp_json_lookup(owners, x);
    abp_put_string(list, x);
    abp_edit_note(&t->edit, "%s%srevoked the key \"%s\", %s",
                  owner ? abp_safe(arena, abp_json_name(owner)) : "", owner ? ": " : "",
                  abp_excerpt(arena, *id), abp_safe(arena, x));
    if (!owner && owners->count)
        warn(t, *id, "is of no producer in this file; check that it is the one you meant");
}

/* By their bytes. A key that is marked for another use here may not be so in the trust file. */
static abp_index keys_to_revoke(trust_edit *t, const abp_key_ring *ring)
{
    abp_index all = {.arena = &t->edit.work};
    ABP_EACH (abp_key, key, &ring->keys)
        abp_index_add(&all, abp_key_span(key->bytes), &key->id);
    ABP_EACH (abp_passed_key, passed, &ring->passed_over) {
        if (passed->is_ed25519)
            abp_index_add(&all, abp_key_span(passed->bytes), &passed->id);
        else
            warn_left_out(t, passed);
    }
    abp_index_sort(&all);
    return all;
}

abp_status abp_trust_revoke_keys(const void *text, size_t size, const abp_verifier *keys,
                                 abp_result *result)
{
    trust_edit t = {.root = NULL};
    abp_status status = begin(&t, keys_fault(keys), (abp_span){text, size}, result);
    if (status != ABP_OK)
        return status;
    abp_buffer list = open_list(&t, ABP_M_KEYS);
    abp_index owners = owners_of_keys(&t);
    abp_index given = keys_to_revoke(&t, &keys->settings.ring);
    for (const abp_entry *one = given.entries; one && one < given.entries + given.count; one++)
        if (!abp_index_has_twin(&given, one) &&
            !abp_trust_has(&t.table, ABP_REVOKED_KEYS, one->key))
            revoke(&t, &owners, one, &list);
    return end(&t, ABP_WORDS(ABP_M_REVOKED, ABP_M_KEYS), &list);
}

abp_status abp_trust_withdraw(const void *text, size_t size, const char *digest, abp_result *result)
{
    trust_edit t = {.root = NULL};
    abp_status status = begin(&t, abp_setting_digest_fault(digest), (abp_span){text, size}, result);
    if (status != ABP_OK)
        return status;
    abp_buffer list = open_list(&t, ABP_M_DIGESTS);
    if (!abp_trust_has(&t.table, ABP_WITHDRAWN, abp_span_of(digest))) {
        abp_put_text(&list, digest);
        abp_edit_note(&t.edit, "withdrew %s", digest);
    }
    return end(&t, ABP_WORDS(ABP_M_REVOKED, ABP_M_DIGESTS), &list);
}
