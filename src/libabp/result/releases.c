#include "result/releases.h"

/* A space sorts before every character of an id, and a number has at most 16 digits. */
abp_index abp_release_order(abp_arena *arena, const abp_artifact *const *releases, size_t count)
{
    abp_index order = abp_index_new(arena, count);
    for (size_t i = 0; i < count; i++)
        abp_index_add(&order, abp_digest_span(&releases[i]->evidence.digest), releases[i]);
    abp_index_sort(&order);
    for (size_t i = 0; i < order.count; i++) {
        const abp_evidence *found = &abp_release_at(&order, i)->evidence;
        order.entries[i].key = abp_span_of(
            abp_format(arena, "%s %016lld", found->blueprint_id, (long long)found->release_number));
    }
    abp_index_sort(&order);
    return order;
}

abp_index abp_take_releases(abp_index *rest, const char *id)
{
    abp_index taken = {rest->arena, rest->entries, 0, 0};
    while (taken.count < rest->count &&
           strcmp(abp_release_at(rest, taken.count)->evidence.blueprint_id, id) == 0)
        taken.count++;
    rest->entries += taken.count;
    rest->count -= taken.count;
    return taken;
}

bool abp_are_open_blueprints(const abp_artifact *const *releases, size_t count, bool may_be_former)
{
    for (size_t i = 0; releases && i < count; i++)
        if (!abp_is_open_blueprint(releases[i]) &&
            !(may_be_former && releases[i] && releases[i]->is_former))
            return false;
    return releases || !count;
}
