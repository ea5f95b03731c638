#include "demand/signers.h"

/* The keys that the trust table gives the producer of the id, and the one that is named. */
typedef struct producers {
    abp_keys own;
    abp_keys named;
} producers;

static bool is_same_key(const abp_key *a, const abp_key *b)
{
    return memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

/* Whether some key has this id, and also the bytes of `key` unless that is NULL. */
static bool lists(const abp_keys *keys, abp_span id, const abp_key *key)
{
    for (size_t i = 0; i < keys->count; i++)
        if (abp_span_equal(keys->items[i].id, id) && (!key || is_same_key(&keys->items[i], key)))
            return true;
    return false;
}

/* ---- Whether a genuine signature counts ---- */

static void note_lapse(abp_signer *signer, abp_lapse lapse, int64_t time)
{
    if (lapse > signer->lapse) {
        signer->lapse = lapse;
        signer->lapse_time = time;
        signer->verified = false;
    }
}

/* A thief chooses the id, so what any entry says of these bytes holds under every id. */
static void find_lapses(const abp_keys *keys, const abp_key *key, const int64_t *time,
                        abp_signer *signer)
{
    for (size_t i = 0; i < keys->count; i++) {
        const abp_key *entry = &keys->items[i];
        if (!is_same_key(entry, key))
            continue;
        if (entry->is_revoked)
            note_lapse(signer, ABP_KEY_REVOKED, 0);
        if (time && entry->has_end && *time >= entry->end)
            note_lapse(signer, ABP_KEY_EXPIRED, entry->end);
        if (time && entry->has_start && *time < entry->start)
            note_lapse(signer, ABP_KEY_EARLY, entry->start);
    }
}

abp_signer abp_signer_of(const abp_vouchers *vouchers, const abp_json *entry,
                         const abp_digest *digest, const abp_key *key)
{
    abp_signer signer = {abp_signature_attribute(entry, ABP_M_KEY_ID), .verified = key != NULL,
                         .names_other_digest = abp_signature_is_stale(entry, digest)};
    if (!key)
        return signer;
    memcpy(signer.key, key->bytes, sizeof signer.key);
    find_lapses(&vouchers->given, key, vouchers->time, &signer);
    if (vouchers->trust &&
        abp_trust_has(vouchers->trust, ABP_REVOKED_KEYS, abp_key_span(key->bytes)))
        note_lapse(&signer, ABP_KEY_REVOKED, 0);
    return signer;
}

/* ---- Checking ---- */

static bool is_left_to_trust(const abp_vouchers *vouchers, const abp_sealed *sealed)
{
    return vouchers->trust && abp_trust_vouches(vouchers->trust) && sealed->kind == &abp_blueprint;
}

static producers producers_of(abp_arena *arena, const abp_vouchers *vouchers,
                              const abp_sealed *sealed)
{
    const abp_trust *trust = vouchers->trust;
    const abp_json *root = sealed->document.root;
    if (!is_left_to_trust(vouchers, sealed))
        return (producers){.own.count = 0};
    abp_span id = abp_json_text(abp_json_get(root, ABP_M_BLUEPRINT_ID));
    abp_key_ring own = abp_trust_keys(arena, trust, abp_producer_of(id));
    abp_key_ring named = abp_trust_keys(arena, trust, abp_trust_named_producer(trust, root));
    return (producers){abp_keys_in(&own, vouchers->given.engine),
                       abp_keys_in(&named, vouchers->given.engine)};
}

static bool is_due(const abp_vouchers *vouchers, const abp_sealed *sealed, abp_span id)
{
    if (abp_span_equal(id, vouchers->new_signer))
        return lists(&vouchers->given, id, NULL);
    return vouchers->given.count > 0 ||
           (vouchers->checks_all && !is_left_to_trust(vouchers, sealed));
}

/* Two producers may use one id, so a signature that fails under the named one's key is no fault. */
static bool check_entry(abp_pass *pass, const abp_vouchers *vouchers, const producers *of,
                        const abp_sealed *sealed, const abp_json *entry, abp_signer *signer)
{
    const abp_digest *digest = &sealed->digest;
    abp_span id = abp_signature_attribute(entry, ABP_M_KEY_ID);
    bool must_verify = is_due(vouchers, sealed, id);
    const abp_key *key =
        must_verify ? abp_signature_verify_for(pass, entry, &vouchers->given, digest) : NULL;
    if (must_verify && !key)
        return false;
    if (!key && lists(&of->named, id, NULL))
        key = abp_signature_verify_for(pass, entry, &of->named, digest);
    bool is_placed = key && (lists(&of->own, id, key) || lists(&of->named, id, key));
    if (!is_placed && lists(&of->own, id, NULL)) {
        key = abp_signature_verify_for(pass, entry, &of->own, digest);
        if (!key)
            return false;
    }
    *signer = abp_signer_of(vouchers, entry, digest, key);
    if (key) {
        signer->is_producer = lists(&of->own, id, key);
        signer->is_named = lists(&of->named, id, key);
        find_lapses(&of->own, key, vouchers->time, signer);
        find_lapses(&of->named, key, vouchers->time, signer);
    }
    return !pass->crypto_failed;
}

bool abp_check_signers(abp_pass *pass, const abp_vouchers *vouchers, const abp_sealed *sealed,
                       abp_signers *signers)
{
    const abp_json *entries = abp_json_get(sealed->document.root, ABP_M_SIGNATURES);
    pass->stage = ABP_STAGE_SIGNATURES;
    signers->count = 0;
    if (!abp_json_count(entries))
        return true;
    producers of = producers_of(pass->arena, vouchers, sealed);
    ABP_JSON_EACH (entry, entries) {
        if (!check_entry(pass, vouchers, &of, sealed, entry, &signers->at[signers->count]))
            return abp_within_item(pass, signers->count) || abp_within(pass, ABP_M_SIGNATURES);
        signers->count++;
    }
    return true;
}
