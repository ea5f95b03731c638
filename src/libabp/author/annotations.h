/* Finding the JSON Schema keywords that constrain nothing, and that the bounded dialect refuses. */
#ifndef ABP_AUTHOR_ANNOTATIONS_H
#define ABP_AUTHOR_ANNOTATIONS_H

#include "artifact/sealed.h"

/* Members of a draft, in source order, as abp_json_remove_all() takes them. */
typedef struct abp_annotations {
    const abp_json *const *members;
    size_t count;
} abp_annotations;

/*
 * The annotations in every schema of a draft. A property that is called "title", and the contents
 * of const and enum, are not among them. Check the arena before believing the count.
 */
abp_annotations abp_annotations_find(abp_arena *arena, const abp_sealed_kind *kind,
                                     const abp_json *draft);

#endif
