#include "base/index.h"

enum { SHORT_RUN = 8 };

abp_index abp_index_new(abp_arena *arena, size_t capacity)
{
    abp_entry *entries = abp_arena_alloc(arena, capacity * sizeof *entries);
    return (abp_index){arena, entries, 0, entries ? capacity : 0};
}

abp_index abp_index_copy(abp_arena *arena, const abp_index *index)
{
    abp_index copy = abp_index_new(arena, index->count);
    if (copy.capacity)
        abp_index_merge(&copy, index);
    return copy;
}

bool abp_index_reserve(abp_index *index, size_t more)
{
    if (more <= index->capacity - index->count)
        return true;
    size_t capacity = index->capacity * 2 + (more > SHORT_RUN ? more : SHORT_RUN);
    abp_entry *entries = abp_arena_grow(index->arena, index->entries,
                                        index->count * sizeof *entries, capacity * sizeof *entries);
    if (!entries)
        return false;
    index->entries = entries;
    index->capacity = capacity;
    return true;
}

void abp_index_add(abp_index *index, abp_span key, const void *value)
{
    if (abp_index_reserve(index, 1))
        index->entries[index->count++] = (abp_entry){key, value};
}

static void insertion_sort(abp_entry *entries, size_t count, abp_order *order)
{
    for (size_t i = 1; i < count; i++) {
        abp_entry entry = entries[i];
        size_t at = i;
        for (; at > 0 && order(entries[at - 1].key, entry.key) > 0; at--)
            entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

/* qsort() is not stable, promises no worst case, and may call malloc behind the caller's back. */
static void merge_sort(abp_entry *entries, size_t count, abp_entry *spare, abp_order *order)
{
    if (count <= SHORT_RUN) {
        insertion_sort(entries, count, order);
        return;
    }
    size_t half = count / 2;
    merge_sort(entries, half, spare, order);
    merge_sort(entries + half, count - half, spare, order);
    if (order(entries[half - 1].key, entries[half].key) <= 0)
        return;
    memcpy(spare, entries, half * sizeof *entries);
    for (size_t left = 0, right = half, out = 0; left < half; out++) {
        bool take_right = right < count && order(entries[right].key, spare[left].key) < 0;
        entries[out] = take_right ? entries[right++] : spare[left++];
    }
}

bool abp_index_sort_by(abp_index *index, abp_order *order)
{
    if (index->count <= SHORT_RUN) {
        insertion_sort(index->entries, index->count, order);
    } else {
        abp_entry *spare = abp_arena_alloc(index->arena, index->count / 2 * sizeof *spare);
        if (spare)
            merge_sort(index->entries, index->count, spare, order);
    }
    return !index->arena->exhausted;
}

bool abp_index_sort(abp_index *index)
{
    return abp_index_sort_by(index, abp_span_compare);
}

/* From the back, so that no entry is overwritten before it has moved. */
void abp_index_merge(abp_index *index, const abp_index *later)
{
    abp_entry *entries = index->entries;
    for (size_t own = index->count, added = later->count; added > 0;) {
        abp_entry *out = &entries[own + added - 1];
        bool take_own =
            own > 0 && abp_span_compare(entries[own - 1].key, later->entries[added - 1].key) > 0;
        *out = take_own ? entries[--own] : later->entries[--added];
    }
    index->count += later->count;
}

const abp_entry *abp_index_find(const abp_index *index, abp_span key)
{
    size_t low = 0;
    for (size_t high = index->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (abp_span_compare(index->entries[middle].key, key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    bool found = low < index->count && abp_span_equal(index->entries[low].key, key);
    return found ? &index->entries[low] : NULL;
}

const abp_entry *abp_index_repeat(const abp_index *index)
{
    for (size_t i = 1; i < index->count; i++)
        if (abp_span_equal(index->entries[i - 1].key, index->entries[i].key))
            return &index->entries[i];
    return NULL;
}
