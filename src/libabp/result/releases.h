/* Many open blueprints, taken id by id. */
#ifndef ABP_RESULT_RELEASES_H
#define ABP_RESULT_RELEASES_H

#include "result/artifact.h"

bool abp_are_open_blueprints(const abp_artifact *const *releases, size_t count, bool may_be_former);

/* Sorted by id and number, which together are the key, and then by digest. Check the arena before
 * believing it. */
abp_index abp_release_order(abp_arena *arena, const abp_artifact *const *releases, size_t count);

static inline const abp_artifact *abp_release_at(const abp_index *order, size_t index)
{
    return order->entries[index].value;
}

static inline bool abp_is_same_content(const abp_artifact *a, const abp_artifact *b)
{
    return strcmp(a->evidence.digest.text, b->evidence.digest.text) == 0;
}

/* Takes the releases of one id off the front of such an index. There may be none. */
abp_index abp_take_releases(abp_index *rest, const char *id);

#endif
