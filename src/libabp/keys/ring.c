#include "keys/ring.h"

bool abp_key_ring_add(abp_pass *pass, abp_key_ring *ring, const abp_key *key, size_t offset)
{
    if (!key->id.size)
        return abp_deny(pass, ABP_MISSING_REQUIRED_FIELD, offset,
                        "the key has no id (kid), by which signatures would name it");
    abp_buffer_add(&ring->keys, key, sizeof *key);
    ring->is_timed |= key->has_start || key->has_end;
    return true;
}

void abp_key_ring_merge(abp_key_ring *ring, const abp_key_ring *more)
{
    abp_key_ring before = *ring;
    abp_buffer_add_span(&ring->keys, abp_buffer_span(&more->keys));
    abp_buffer_add_span(&ring->passed_over, abp_buffer_span(&more->passed_over));
    if (ring->keys.arena->exhausted) {
        ring->keys.size = before.keys.size;
        ring->passed_over.size = before.passed_over.size;
    } else {
        ring->is_timed |= more->is_timed;
    }
}

abp_keys abp_keys_in(const abp_key_ring *ring, abp_engine engine)
{
    return (abp_keys){(const void *)ring->keys.data, ring->keys.size / sizeof(abp_key), engine,
                      (const void *)ring->passed_over.data,
                      ring->passed_over.size / sizeof(abp_passed_key)};
}
