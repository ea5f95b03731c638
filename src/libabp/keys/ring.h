/* Public keys as they are gathered from files and lists. */
#ifndef ABP_KEYS_RING_H
#define ABP_KEYS_RING_H

#include "artifact/signature.h"
#include "base/buffer.h"

/* Ids are borrowed. */
typedef struct abp_key_ring {
    abp_buffer keys;        /* of abp_key */
    abp_buffer passed_over; /* of abp_passed_key */
    bool is_timed;          /* some key has a start or an end */
} abp_key_ring;

static inline abp_key_ring abp_key_ring_new(abp_arena *arena)
{
    return (abp_key_ring){.keys.arena = arena, .passed_over.arena = arena};
}

/* Denies a key file as a whole, and returns false. */
static inline bool abp_key_deny(abp_pass *pass, const char *cause)
{
    return abp_deny(pass, ABP_INVALID_CONSTRAINT, 0, cause);
}

/* Denies a key that has no id. `offset` is its place. */
bool abp_key_ring_add(abp_pass *pass, abp_key_ring *ring, const abp_key *key, size_t offset);

/* When memory runs out, it adds nothing. */
void abp_key_ring_merge(abp_key_ring *ring, const abp_key_ring *more);

abp_keys abp_keys_in(const abp_key_ring *ring, abp_engine engine);

#endif
