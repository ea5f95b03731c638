#include "report/page/groups.h"

#include "report/page/phrase.h"

void abp_group_add(abp_group *group, abp_cell name, const char *after)
{
    if (group->count < ABP_MOST_NAMES) {
        group->names[group->count] = name;
        group->afters[group->count] = after;
    }
    group->count++;
}

static size_t count_shown(const abp_group *groups, size_t count, size_t share)
{
    size_t shown = 0;
    for (size_t i = 0; i < count; i++)
        shown += groups[i].count < share ? groups[i].count : share;
    return shown;
}

static abp_cell names_of(abp_arena *arena, const abp_group *group, size_t share)
{
    abp_line names = {.arena = arena};
    for (size_t i = 0; i < group->count && i < share; i++) {
        abp_line_add(&names, abp_plain(i ? ", " : NULL));
        abp_line_add(&names, group->names[i]);
        abp_line_add(&names, abp_plain(group->afters[i]));
    }
    if (group->count > share) {
        const char *rest = abp_phrase_count(arena, (int64_t)(group->count - share));
        abp_line_add(&names, abp_plain(abp_format(arena, " and %s more", rest)));
    }
    return names.first;
}

void abp_add_groups(abp_section *section, const abp_group *groups, size_t count)
{
    size_t share = ABP_MOST_NAMES;
    while (share > 1 && count_shown(groups, count, share) > ABP_MOST_NAMES)
        share--;
    for (size_t i = 0; i < count; i++)
        if (groups[i].count)
            ABP_ADD_ROW(section, groups[i].head, names_of(section->rows.arena, &groups[i], share));
}
