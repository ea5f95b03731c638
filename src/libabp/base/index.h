/*
 * Keys with values, sorted once and then searched: the way to test uniqueness and to look names up
 * in n log n time whatever the input. Keys and values are borrowed.
 */
#ifndef ABP_BASE_INDEX_H
#define ABP_BASE_INDEX_H

#include "base/arena.h"

typedef struct abp_entry {
    abp_span key;
    const void *value;
} abp_entry;

typedef struct abp_index {
    abp_arena *arena;
    abp_entry *entries;
    size_t count;
    size_t capacity;
} abp_index;

/* Visits the entries of an index. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `entry` is a name being declared. */
#define ABP_ENTRIES(entry, index)                                                                  \
    for (const abp_entry *entry = (index).entries,                                                 \
                         *entry##_end = entry ? entry + (index).count : NULL;                      \
         entry != entry##_end; entry++)
/* NOLINTEND(bugprone-macro-parentheses) */

typedef int abp_order(abp_span a, abp_span b);

/* An empty index with room for `capacity` entries; it grows if more come. */
abp_index abp_index_new(abp_arena *arena, size_t capacity);

/* In the same order. It is empty when memory runs out. */
abp_index abp_index_copy(abp_arena *arena, const abp_index *index);

/* When memory runs out the entry is dropped and the arena is marked exhausted. */
void abp_index_add(abp_index *index, abp_span key, const void *value);

/* Stable sorts. False if the arena is exhausted, and then the index is not to be believed. */
bool abp_index_sort(abp_index *index);
bool abp_index_sort_by(abp_index *index, abp_order *order);

/* Makes room for `more` entries. False when out of memory. */
bool abp_index_reserve(abp_index *index, size_t more);

/* Adds one sorted index to another that has room reserved for it. The outcome is sorted. */
void abp_index_merge(abp_index *index, const abp_index *later);

/* After abp_index_sort(): the first entry added with this key, or NULL. */
const abp_entry *abp_index_find(const abp_index *index, abp_span key);

/* Whether a later entry has the same key as one that abp_index_find() gave. */
static inline bool abp_index_has_twin(const abp_index *index, const abp_entry *found)
{
    return found + 1 < index->entries + index->count && abp_span_equal(found[1].key, found->key);
}

/* After either sort: an entry whose key was added before, or NULL if all keys differ. */
const abp_entry *abp_index_repeat(const abp_index *index);

#endif
