#include "meaning/work.h"

#include <sodium.h>

enum { STEPS_FOR_A_LOOKUP = 48, BITS_FOR_A_LEVEL = 2 };

void *abp_work_array(abp_work *work, size_t count, size_t item_size)
{
    void *memory = abp_spend(work, (uint64_t)count * item_size + sizeof(max_align_t))
                       ? abp_arena_array(work->arena, count, item_size)
                       : NULL;
    return abp_spend(work, 0) ? memory : NULL;
}

/* The key need be no secret: keys that were made to collide still part after a few levels. */
static uint64_t hash_of(abp_span key)
{
    static const unsigned char seed[crypto_shorthash_KEYBYTES];
    uint64_t hash;
    crypto_shorthash((unsigned char *)&hash, (const unsigned char *)key.data, key.size, seed);
    return hash;
}

/* The records form a tree by the bits of their hashes, which never needs rebuilding. */
static abp_record **link_for(abp_record **link, abp_span key, uint64_t hash)
{
    for (uint64_t way = hash; *link; way >>= BITS_FOR_A_LEVEL) {
        if ((*link)->hash == hash && abp_span_equal((*link)->key, key))
            break;
        link = &(*link)->below[way % ABP_COUNT((*link)->below)];
    }
    return link;
}

abp_record *abp_table_put(abp_work *work, abp_table *table, const void *key, size_t size)
{
    if (!abp_spend(work, STEPS_FOR_A_LOOKUP + size))
        return NULL;
    abp_span bytes = {key, size};
    uint64_t hash = hash_of(bytes);
    abp_record **link = link_for(&table->first, bytes, hash);
    if (*link)
        return *link;
    abp_span copy = abp_arena_copy(work->arena, bytes);
    abp_record *record = abp_work_array(work, 1, sizeof *record);
    if (!record)
        return NULL;
    *record = (abp_record){.key = copy, .hash = hash};
    if (table->last)
        table->last->next = record;
    return *link = table->last = record;
}

bool abp_table_has(const abp_table *table, abp_span key)
{
    abp_record *root = table->first;
    return *link_for(&root, key, hash_of(key)) != NULL;
}
