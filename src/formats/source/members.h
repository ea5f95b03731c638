/* The members of a blueprint that a source gives. Sealing and verifying both go by these. */
#ifndef ABP_FORMATS_SOURCE_MEMBERS_H
#define ABP_FORMATS_SOURCE_MEMBERS_H

#include "formats/source/source.h"

/* An object of them, with the most cautious value for each trait. NULL when out of memory. */
const abp_json *source_members(abp_arena *arena, const source *from);

/* A root member whose entries must be the source's. */
typedef struct source_list {
    const char *member; /* NULL ends the table */
    const char *key;
    const char *noun;
    const char *const *decided; /* what else of an entry is the source's, and not the author's */
} source_list;

extern const source_list source_lists[];

/* ABP_NO_SPAN if it has none. */
abp_span source_entry_name(const source_list *list, const abp_json *entry);

/* The one of `entries` that has the name of `entry`, or NULL. */
const abp_json *source_entry_like(const source_list *list, const abp_json *entries,
                                  const abp_json *entry);

/* Whether two entries are the same in what the source decides. */
bool source_entries_agree(abp_arena *arena, const source_list *list, const abp_json *a,
                          const abp_json *b);

#endif
