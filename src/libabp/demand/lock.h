/* A lock: the releases that someone has reviewed, by id and number. */
#ifndef ABP_DEMAND_LOCK_H
#define ABP_DEMAND_LOCK_H

#include "result/evidence.h"

enum { ABP_LOCK_VERSION = 1 };

/* The releases of one id. */
typedef struct abp_locked {
    abp_index by_number; /* from its digits to its entry in the file, in the order of text */
    int64_t highest;
} abp_locked;

/* It borrows from the text and from the pass's arena. */
typedef struct abp_lock {
    const abp_json *root; /* NULL if there is no lock */
    abp_index ids;        /* sorted, to an abp_locked */
} abp_lock;

/* Reads a lock, which may list nothing. */
bool abp_lock_read(abp_pass *pass, abp_span text, abp_lock *lock);

/* NULL if it does not list the id. */
const abp_locked *abp_lock_find(const abp_lock *lock, const char *id);

typedef enum abp_lock_standing {
    ABP_LOCKED,
    ABP_NOT_LOCKED,
    ABP_LOCK_ROLLBACK, /* the number is not listed, and is below the highest */
    ABP_LOCK_CONFLICT, /* the number is listed with another digest */
} abp_lock_standing;

/* `locked` is for the release's id, and may be NULL. */
abp_lock_standing abp_lock_standing_of(const abp_locked *locked, const abp_evidence *release);

/* For any standing but ABP_LOCKED: its rule and constant reason, and that in full. */
abp_finding abp_lock_reason(abp_lock_standing standing);
abp_finding abp_lock_shortfall(abp_arena *arena, const abp_locked *locked,
                               const abp_evidence *release);

#endif
