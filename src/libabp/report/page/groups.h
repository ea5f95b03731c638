/* Names gathered under the words that are true of them, for a section of ABP_GROUPS. */
#ifndef ABP_REPORT_PAGE_GROUPS_H
#define ABP_REPORT_PAGE_GROUPS_H

#include "report/page/page.h"

enum { ABP_MOST_NAMES = 12 };

/* Start one as `abp_group group = {.head = head};`. */
typedef struct abp_group {
    abp_cell head;
    size_t count;
    abp_cell names[ABP_MOST_NAMES];
    const char *afters[ABP_MOST_NAMES];
} abp_group;

/* `after` is our own words on that name, or NULL. */
void abp_group_add(abp_group *group, abp_cell name, const char *after);

/*
 * Adds a row for each group that has a name. If together they have more than ABP_MOST_NAMES, each
 * shows its share of that, and counts the rest.
 */
void abp_add_groups(abp_section *section, const abp_group *groups, size_t count);

#endif
