#include "demand/trust.h"

#include "artifact/checks.h"
#include "keys/jwk.h"
#include "json/parse.h"

static const abp_bindings bindings = {ABP_SCALAR_BINDINGS};

/* Room is made in both indexes first, so that running out changes neither. */
static bool merge(abp_arena *arena, abp_trust *trust, abp_trust *added)
{
    trust->producers.arena = trust->pins.arena = arena;
    if (!abp_index_sort(&added->producers) || !abp_index_sort(&added->pins) ||
        !abp_index_reserve(&trust->producers, added->producers.count) ||
        !abp_index_reserve(&trust->pins, added->pins.count))
        return false;
    abp_index_merge(&trust->producers, &added->producers);
    abp_index_merge(&trust->pins, &added->pins);
    return true;
}

static bool add_producer(abp_pass *pass, abp_index *producers, const abp_json *producer)
{
    abp_key_ring *ring = abp_arena_alloc(pass->arena, sizeof *ring);
    if (!ring)
        return false;
    *ring = abp_key_ring_new(pass->arena);
    abp_index_add(producers, abp_json_name(producer), ring);
    return abp_jwks_read(pass, producer, ABP_NO_SPAN, ring);
}

bool abp_trust_add(abp_pass *pass, abp_trust *trust, abp_span text)
{
    abp_limits limits = abp_protocol_limits;
    limits.most[ABP_LIMIT_MEMBERS] = limits.most[ABP_LIMIT_NODES];
    abp_document document;
    if (!abp_json_parse_typed(pass, text, &limits, &document) ||
        !abp_walk(pass, bindings, ABP_RULE_TRUST_FILE, document.root))
        return false;
    const abp_json *producers = abp_json_get(document.root, ABP_M_PRODUCERS);
    const abp_json *pins = abp_json_get(document.root, ABP_M_PINS);
    if (abp_json_count(producers) + abp_json_count(pins) == 0)
        return abp_deny_at(pass, ABP_INVALID_CARDINALITY, document.root,
                           "the trust file names no producer and no pin");
    abp_trust added = {abp_index_new(pass->arena, abp_json_count(producers)),
                       abp_index_new(pass->arena, abp_json_count(pins))};
    ABP_JSON_EACH (producer, producers)
        if (!add_producer(pass, &added.producers, producer))
            return false;
    ABP_JSON_EACH (digests, pins)
        abp_index_add(&added.pins, abp_json_name(digests), digests);
    return merge(pass->arena, trust, &added);
}

abp_trust abp_trust_copy(abp_arena *arena, const abp_trust *trust)
{
    abp_trust copy = {abp_index_new(arena, trust->producers.count),
                      abp_index_new(arena, trust->pins.count)};
    if (!arena->exhausted) {
        abp_index_merge(&copy.producers, &trust->producers);
        abp_index_merge(&copy.pins, &trust->pins);
    }
    return copy;
}

static const abp_entry *next_alike(const abp_index *index, const abp_entry *entry)
{
    return abp_index_has_twin(index, entry) ? entry + 1 : NULL;
}

void abp_trust_keys(const abp_trust *trust, abp_span blueprint_id, abp_key_ring *ring)
{
    const abp_entry *entry = abp_index_find(&trust->producers, abp_span_split(&blueprint_id, '/'));
    for (; entry; entry = next_alike(&trust->producers, entry))
        abp_key_ring_merge(ring, entry->value);
}

abp_pinning abp_trust_pinning(const abp_trust *trust, abp_span blueprint_id,
                              const abp_digest *digest)
{
    const abp_entry *first = abp_index_find(&trust->pins, blueprint_id);
    for (const abp_entry *entry = first; entry; entry = next_alike(&trust->pins, entry))
        ABP_JSON_EACH (pin, entry->value)
            if (abp_span_equal(abp_json_text(pin), abp_digest_span(digest)))
                return ABP_PIN_MATCHES;
    return first ? ABP_PIN_DIFFERS : ABP_NOT_PINNED;
}
