#include "verify/trust.h"

#include "artifact/checks.h"
#include "verify/keys.h"
#include "json/parse.h"

static const abp_bindings bindings = {ABP_SCALAR_BINDINGS};

static abp_index copy_of(abp_arena *arena, const abp_index *index)
{
    abp_index copy = abp_index_new(arena, index->count);
    for (size_t i = 0; i < index->count; i++)
        abp_index_add(&copy, index->entries[i].key, index->entries[i].value);
    return copy;
}

static bool add_producer(abp_pass *pass, abp_index *producers, const abp_json *producer)
{
    abp_buffer *keys = abp_arena_alloc(pass->arena, sizeof *keys);
    if (!keys)
        return false;
    *keys = (abp_buffer){.arena = pass->arena};
    abp_index_add(producers, abp_json_name(producer), keys);
    return abp_keys_read_list(pass, abp_json_get(producer, ABP_M_KEYS), ABP_NO_SPAN, keys);
}

bool abp_trust_add(abp_pass *pass, abp_trust *trust, abp_span text)
{
    abp_limits limits = abp_protocol_limits;
    limits.most[ABP_LIMIT_MEMBERS] = limits.most[ABP_LIMIT_NODES];
    abp_document document;
    if (!abp_json_parse(pass, text, &limits, &document) ||
        !abp_walk(pass, bindings, ABP_RULE_TRUST_FILE, document.root))
        return false;
    const abp_json *producers = abp_json_get(document.root, ABP_M_PRODUCERS);
    const abp_json *pins = abp_json_get(document.root, ABP_M_PINS);
    if (abp_json_count(producers) + abp_json_count(pins) == 0)
        return abp_deny_at(pass, ABP_INVALID_CARDINALITY, document.root,
                           "the trust file names no producer and no pin");
    abp_trust grown = {copy_of(pass->arena, &trust->producers), copy_of(pass->arena, &trust->pins)};
    ABP_JSON_EACH (producer, producers)
        if (!add_producer(pass, &grown.producers, producer))
            return false;
    ABP_JSON_EACH (digests, pins)
        abp_index_add(&grown.pins, abp_json_name(digests), digests);
    if (!abp_index_sort(&grown.producers) || !abp_index_sort(&grown.pins))
        return false;
    *trust = grown;
    return true;
}

static const abp_entry *next_alike(const abp_index *index, const abp_entry *entry)
{
    const abp_entry *next = entry + 1;
    return next != index->entries + index->count && abp_span_equal(next->key, entry->key) ? next
                                                                                          : NULL;
}

void abp_trust_keys(const abp_trust *trust, abp_span blueprint_id, abp_buffer *keys)
{
    const abp_entry *entry = abp_index_find(&trust->producers, abp_span_split(&blueprint_id, '/'));
    for (; entry; entry = next_alike(&trust->producers, entry))
        abp_buffer_add_span(keys, abp_buffer_span(entry->value));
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
