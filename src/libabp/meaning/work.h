/* Work that has a budget, and the tables in which it remembers what it has done. */
#ifndef ABP_MEANING_WORK_H
#define ABP_MEANING_WORK_H

#include "base/arena.h"

/*
 * A step is a few instructions, or a byte that is kept, so steps bound both time and memory. They
 * are counted, not timed: the same question gets the same answer on any machine of a word size.
 */
typedef struct abp_work {
    abp_arena *arena;
    size_t steps; /* that are left. At 0, whatever was being worked out is incomplete */
} abp_work;

/* False from when the steps or the arena have run out. */
static inline bool abp_spend(abp_work *work, uint64_t steps)
{
    work->steps = steps < work->steps && !work->arena->exhausted ? work->steps - (size_t)steps : 0;
    return work->steps > 0;
}

/* Cleared memory, paid for in steps; or NULL. */
void *abp_work_array(abp_work *work, size_t count, size_t item_size);

/* There is one record for each key in a table, so equal keys have equal addresses. */
typedef struct abp_record {
    abp_span key;            /* a copy, aligned for any type */
    void *value;             /* the caller's; NULL at first */
    struct abp_record *next; /* in the order of their coming */
    struct abp_record *below[4];
    uint64_t hash;
} abp_record;

/* Start one as all zeros. It may grow while its records are being visited. */
typedef struct abp_table {
    abp_record *first;
    abp_record *last;
} abp_table;

/* The record of a key, which is added if it is new. NULL once the work has run out. */
abp_record *abp_table_put(abp_work *work, abp_table *table, const void *key, size_t size);

bool abp_table_has(const abp_table *table, abp_span key);

#endif
