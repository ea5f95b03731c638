/* The trust table: which keys speak for which producer, and which digests an id is pinned to. */
#ifndef ABP_DEMAND_TRUST_H
#define ABP_DEMAND_TRUST_H

#include "keys/ring.h"

/* Both indexes are sorted, and may hold a name more than once if several files gave it. */
typedef struct abp_trust {
    abp_index producers; /* to an abp_key_ring */
    abp_index pins;      /* to a JSON array of tagged digests */
} abp_trust;

typedef enum abp_pinning { ABP_NOT_PINNED, ABP_PIN_MATCHES, ABP_PIN_DIFFERS } abp_pinning;

/* Adds a trust file, or on failure nothing. The text must last as long as the pass's arena. */
bool abp_trust_add(abp_pass *pass, abp_trust *trust, abp_span text);

static inline bool abp_trust_is_empty(const abp_trust *trust)
{
    return trust->producers.count == 0 && trust->pins.count == 0;
}

/* Adds the keys of the producer that owns `blueprint_id`. */
void abp_trust_keys(const abp_trust *trust, abp_span blueprint_id, abp_key_ring *ring);

abp_pinning abp_trust_pinning(const abp_trust *trust, abp_span blueprint_id,
                              const abp_digest *digest);

/* A table that can be added to without changing `trust`. It shares the keys and the pins. */
abp_trust abp_trust_copy(abp_arena *arena, const abp_trust *trust);

#endif
