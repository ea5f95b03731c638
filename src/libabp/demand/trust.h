/* The trust table: which keys speak for which producer, what is pinned, and what is revoked. */
#ifndef ABP_DEMAND_TRUST_H
#define ABP_DEMAND_TRUST_H

#include "keys/ring.h"
#include "result/evidence.h"
#include "json/parse.h"

typedef enum abp_trust_part {
    ABP_PRODUCERS,    /* by name, to what one file says of it */
    ABP_PINS,         /* by id, to a JSON array of tagged digests */
    ABP_REVOKED_KEYS, /* by their raw bytes */
    ABP_WITHDRAWN,    /* by digest */
    ABP_TRUST_PARTS,
} abp_trust_part;

/* A place in one of the trust files. */
typedef struct abp_trust_origin {
    size_t file; /* counted from 0 */
    abp_span text;
    size_t offset;
} abp_trust_origin;

/* Each part is sorted, and holds a key more than once if several files gave it. */
typedef struct abp_trust {
    abp_index parts[ABP_TRUST_PARTS];
    size_t file_count;
    abp_trust_origin first; /* the root of the first file */
    bool is_timed;          /* as for a key ring */
} abp_trust;

typedef enum abp_pinning { ABP_NOT_PINNED, ABP_PIN_MATCHES, ABP_PIN_DIFFERS } abp_pinning;

/* Reads a file into a blank table, which borrows from the text. Only the first takes an empty one.
 */
bool abp_trust_read(abp_pass *pass, abp_span text, abp_document *file, abp_trust *read);
bool abp_trust_load(abp_pass *pass, abp_span text, abp_trust *read);

/* Adds one table to another, or when out of memory nothing. */
bool abp_trust_merge(abp_arena *arena, abp_trust *trust, const abp_trust *added);

/* A table that can be added to without changing `trust`. It shares the keys and the pins. */
abp_trust abp_trust_copy(abp_arena *arena, const abp_trust *trust);

/* Whether it names a producer or a pin. One that only revokes demands no signature. */
static inline bool abp_trust_vouches(const abp_trust *trust)
{
    return trust->parts[ABP_PRODUCERS].count || trust->parts[ABP_PINS].count;
}

static inline bool abp_trust_has(const abp_trust *trust, abp_trust_part part, abp_span key)
{
    return abp_index_find(&trust->parts[part], key) != NULL;
}

/* The producer that a blueprint says it is from, if the table knows it and the id is another's. */
abp_span abp_trust_named_producer(const abp_trust *trust, const abp_json *blueprint);

/* The keys that all files give a producer. Check the arena before believing them. */
abp_key_ring abp_trust_keys(abp_arena *arena, const abp_trust *trust, abp_span producer);

/* How many distinct keys of a producer must sign. */
int64_t abp_trust_threshold(const abp_trust *trust, abp_span producer);

/* Finds a threshold that is above the number of its producer's distinct keys. */
bool abp_trust_is_out_of_reach(abp_arena *arena, const abp_trust *trust, abp_trust_origin *where);

abp_pinning abp_trust_pinning(const abp_trust *trust, abp_span blueprint_id,
                              const abp_digest *digest);

#endif
