#include "demand/trust.h"

#include "base/base64url.h"
#include "demand/setting.h"
#include "keys/jwk.h"

/* What one file says of a producer. */
typedef struct listing {
    abp_key_ring ring;
    int64_t threshold;
    abp_trust_origin origin; /* of the threshold */
} listing;

/* ---- Reading ---- */

static bool check_revoked_key(abp_pass *pass, const abp_json *value)
{
    return abp_base64url_spells(abp_json_text(value), ABP_KEY_SIZE) ||
           abp_deny_at(pass, ABP_INVALID_CONSTRAINT, value,
                       "expected the key itself, as the 43 characters of its JWK's x");
}

static const abp_bindings bindings = {
    ABP_SCALAR_BINDINGS,
    [ABP_RULE_REVOCATIONS] = ABP_BIND(.after = abp_check_not_empty),
    [ABP_RULE_REVOKED_KEY] = ABP_BIND(.value = check_revoked_key),
};

static void revoke(abp_index *revoked, const unsigned char key[ABP_KEY_SIZE])
{
    abp_span bytes = abp_arena_copy(revoked->arena, abp_key_span(key));
    if (bytes.data)
        abp_index_add(revoked, bytes, NULL);
}

static bool read_producer(abp_pass *pass, abp_trust *read, const abp_json *entry)
{
    const abp_json *threshold = abp_json_get(entry, ABP_M_THRESHOLD);
    listing *added = abp_arena_alloc(pass->arena, sizeof *added);
    if (!added)
        return false;
    *added = (listing){abp_key_ring_new(pass->arena), threshold ? abp_json_integer(threshold) : 1,
                       read->first};
    added->origin.offset = threshold ? threshold->offset : 0;
    abp_index_add(&read->parts[ABP_PRODUCERS], abp_json_name(entry), added);
    if (!abp_jwks_read(pass, entry, ABP_NO_SPAN, &added->ring))
        return false;
    ABP_EACH (abp_key, key, &added->ring.keys)
        if (key->is_revoked)
            revoke(&read->parts[ABP_REVOKED_KEYS], key->bytes);
    read->is_timed |= added->ring.is_timed;
    return true;
}

static bool read_parts(abp_pass *pass, const abp_json *root, abp_trust *read)
{
    const abp_json *revoked = abp_json_get(root, ABP_M_REVOKED);
    for (size_t part = 0; part < ABP_TRUST_PARTS; part++)
        read->parts[part].arena = pass->arena;
    ABP_JSON_EACH (entry, abp_json_get(root, ABP_M_PRODUCERS))
        if (!read_producer(pass, read, entry))
            return false;
    ABP_JSON_EACH (digests, abp_json_get(root, ABP_M_PINS))
        abp_index_add(&read->parts[ABP_PINS], abp_json_name(digests), digests);
    ABP_JSON_EACH (x, abp_json_get(revoked, ABP_M_KEYS)) {
        unsigned char key[ABP_KEY_SIZE];
        abp_base64url_decode_exactly(abp_json_text(x), key, sizeof key);
        revoke(&read->parts[ABP_REVOKED_KEYS], key);
    }
    ABP_JSON_EACH (digest, abp_json_get(revoked, ABP_M_DIGESTS))
        abp_index_add(&read->parts[ABP_WITHDRAWN], abp_json_text(digest), NULL);
    for (size_t part = 0; part < ABP_TRUST_PARTS; part++)
        abp_index_sort(&read->parts[part]);
    return !pass->arena->exhausted;
}

bool abp_trust_read(abp_pass *pass, abp_span text, abp_document *file, abp_trust *read)
{
    if (!abp_setting_parse(pass, text, file) ||
        !abp_walk(pass, bindings, ABP_RULE_TRUST_FILE, file->root))
        return false;
    read->file_count = 1;
    read->first.text = text;
    read->first.offset = file->root->offset;
    return read_parts(pass, file->root, read);
}

bool abp_trust_load(abp_pass *pass, abp_span text, abp_trust *read)
{
    abp_document file;
    return abp_trust_read(pass, text, &file, read) &&
           (abp_trust_vouches(read) || abp_json_get(file.root, ABP_M_REVOKED) ||
            abp_deny_at(pass, ABP_INVALID_CONSTRAINT, file.root,
                        "the trust file names no producer and no pin, and revokes nothing"));
}

/* Room is made in every part first, so that running out changes none. */
bool abp_trust_merge(abp_arena *arena, abp_trust *trust, const abp_trust *added)
{
    for (size_t part = 0; part < ABP_TRUST_PARTS; part++) {
        trust->parts[part].arena = arena;
        if (!abp_index_reserve(&trust->parts[part], added->parts[part].count))
            return false;
    }
    for (size_t part = 0; part < ABP_TRUST_PARTS; part++)
        abp_index_merge(&trust->parts[part], &added->parts[part]);
    trust->first = trust->file_count ? trust->first : added->first;
    trust->file_count += added->file_count;
    trust->is_timed |= added->is_timed;
    return true;
}

abp_trust abp_trust_copy(abp_arena *arena, const abp_trust *trust)
{
    abp_trust copy = *trust;
    for (size_t part = 0; part < ABP_TRUST_PARTS; part++)
        copy.parts[part] = abp_index_copy(arena, &trust->parts[part]);
    return copy;
}

/* ---- Looking up ---- */

static const abp_entry *next_alike(const abp_index *index, const abp_entry *entry)
{
    return abp_index_has_twin(index, entry) ? entry + 1 : NULL;
}

abp_span abp_trust_named_producer(const abp_trust *trust, const abp_json *blueprint)
{
    abp_span id = abp_json_text(abp_json_get(blueprint, ABP_M_BLUEPRINT_ID));
    abp_span named =
        abp_json_text(abp_json_get(abp_json_get(blueprint, ABP_M_PRODUCER), ABP_M_IDENTITY));
    bool is_other = !abp_span_equal(named, abp_producer_of(id));
    return is_other && abp_trust_has(trust, ABP_PRODUCERS, named) ? named : ABP_NO_SPAN;
}

abp_key_ring abp_trust_keys(abp_arena *arena, const abp_trust *trust, abp_span producer)
{
    const abp_index *all = &trust->parts[ABP_PRODUCERS];
    abp_key_ring ring = abp_key_ring_new(arena);
    for (const abp_entry *entry = abp_index_find(all, producer); entry;
         entry = next_alike(all, entry))
        abp_key_ring_merge(&ring, &((const listing *)entry->value)->ring);
    return ring;
}

static const listing *strictest(const abp_trust *trust, abp_span producer)
{
    const abp_index *all = &trust->parts[ABP_PRODUCERS];
    const listing *found = NULL;
    for (const abp_entry *entry = abp_index_find(all, producer); entry;
         entry = next_alike(all, entry))
        if (!found || ((const listing *)entry->value)->threshold > found->threshold)
            found = entry->value;
    return found;
}

int64_t abp_trust_threshold(const abp_trust *trust, abp_span producer)
{
    const listing *found = strictest(trust, producer);
    return found ? found->threshold : 1;
}

static int64_t count_distinct_keys(abp_arena *arena, const abp_trust *trust, abp_span producer)
{
    abp_key_ring ring = abp_trust_keys(arena, trust, producer);
    abp_index keys = {.arena = arena};
    ABP_EACH (abp_key, key, &ring.keys)
        abp_index_add(&keys, abp_key_span(key->bytes), NULL);
    abp_index_sort(&keys);
    int64_t count = 0;
    for (size_t i = 0; i < keys.count; i++)
        count += !abp_index_has_twin(&keys, &keys.entries[i]);
    return count;
}

bool abp_trust_is_out_of_reach(abp_arena *arena, const abp_trust *trust, abp_trust_origin *where)
{
    const abp_index *all = &trust->parts[ABP_PRODUCERS];
    for (size_t i = 0; i < all->count; i++) {
        const listing *one = all->entries[i].value;
        abp_span producer = all->entries[i].key;
        if (one->threshold > 1 && one == strictest(trust, producer) &&
            one->threshold > count_distinct_keys(arena, trust, producer)) {
            *where = one->origin;
            return true;
        }
    }
    return false;
}

abp_pinning abp_trust_pinning(const abp_trust *trust, abp_span blueprint_id,
                              const abp_digest *digest)
{
    const abp_index *pins = &trust->parts[ABP_PINS];
    const abp_entry *first = abp_index_find(pins, blueprint_id);
    for (const abp_entry *entry = first; entry; entry = next_alike(pins, entry))
        ABP_JSON_EACH (pin, entry->value)
            if (abp_span_equal(abp_json_text(pin), abp_digest_span(digest)))
                return ABP_PIN_MATCHES;
    return first ? ABP_PIN_DIFFERS : ABP_NOT_PINNED;
}
