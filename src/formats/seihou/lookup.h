/* Where Seihou looks for a name, and what it finds there. */
#ifndef ABP_FORMATS_SEIHOU_LOOKUP_H
#define ABP_FORMATS_SEIHOU_LOOKUP_H

#include "formats/seihou/seihou.h"

typedef struct seihou_kind {
    const char *file;
    const char *word;
    const char *record; /* NULL if it cannot be a base module */
    const char *what;
} seihou_kind;

/* In a directory the first of these that is present wins, even if it is broken. NULL ends them. */
extern const seihou_kind seihou_kinds[];

/* The directories that are searched, in order and ended by NULL. */
typedef struct seihou_roots {
    const char *at[5];
} seihou_roots;

seihou_roots seihou_choose_roots(abp_arena *arena, const seihou_options *options);

/* The roots for a message, as " in A, B"; or "" if there are none. */
const char *seihou_name_roots(abp_arena *arena, const seihou_roots *roots);

/*
 * The first kind, from `kind` on, whose file is in `directory`; or NULL. `*is_sure` is false, after
 * a problem, if the directory may hold one that cannot be seen.
 */
const seihou_kind *seihou_kind_in(seihou_report *report, const char *directory,
                                  const seihou_kind *kind, bool *is_sure);

typedef struct seihou_listing {
    const char *name;
    const seihou_kind *kind;
    const char *file;
    const char *shadowed_by; /* the file that a search for the name finds instead, or NULL */
} seihou_listing;

/* Adds a seihou_listing for all that the roots hold, by name and then in the order of a search. */
bool seihou_list(seihou_report *report, const seihou_options *options, abp_buffer *listings);

#endif
