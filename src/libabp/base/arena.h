/*
 * Working memory that is given back all at once.
 *
 * A failed allocation returns NULL and sets `exhausted`, which stays set until the next reset.
 * Inner code only has to stop; whoever owns the arena tests the flag before believing any outcome.
 * That is how running out of memory becomes a status and never a verdict.
 */
#ifndef ABP_BASE_ARENA_H
#define ABP_BASE_ARENA_H

#include "abp/abp.h"
#include "base/span.h"

typedef struct abp_arena {
    abp_allocator allocator;
    struct abp_chunk *first;
    struct abp_chunk *current;
    size_t position; /* in the current chunk */
    size_t used;     /* bytes handed out since the last reset */
    size_t budget;   /* the most that `used` may reach; the owner may lower it */
    bool exhausted;
} abp_arena;

/* `allocator` is copied; NULL means malloc and free. Nothing is allocated yet. */
void abp_arena_init(abp_arena *arena, const abp_allocator *allocator);

/* Ends every allocation but keeps the memory, so that the same work again allocates nothing. */
void abp_arena_reset(abp_arena *arena);

/* Likewise ends the allocations made since `earlier` was copied from it. It stays exhausted. */
void abp_arena_rewind(abp_arena *arena, const abp_arena *earlier);

void abp_arena_free(abp_arena *arena);

/* The same for one that has held a secret. */
void abp_arena_wipe(abp_arena *arena);

/* Memory aligned for any type, not cleared. */
void *abp_arena_alloc(abp_arena *arena, size_t size);

/* Cleared memory for `count` items. */
void *abp_arena_array(abp_arena *arena, size_t count, size_t item_size);

/* A larger allocation with the same first `old_size` bytes. On failure the old one stays valid. */
void *abp_arena_grow(abp_arena *arena, void *old, size_t old_size, size_t new_size);

/* A copy, followed by a NUL that its size does not count. ABP_NO_SPAN on failure. */
abp_span abp_arena_copy(abp_arena *arena, abp_span text);

/*
 * A public handle: a cleared struct of `size` bytes whose first member is an arena that uses
 * `allocator`. NULL when out of memory, or if the allocator lacks a function.
 */
void *abp_handle_new(const abp_allocator *allocator, size_t size);

/* Frees a handle and its arena. NULL is allowed. */
void abp_handle_free(void *handle);

/* For handles: what they allocate lasts as long as the arena. */
abp_allocator abp_arena_allocator(abp_arena *arena);

#endif
