/* Finding the schemas of a draft, and the keywords in them that constrain nothing. */
#ifndef ABP_AUTHOR_SCHEMAS_H
#define ABP_AUTHOR_SCHEMAS_H

#include "artifact/sealed.h"

/* Values of a draft, in source order. Check the arena before believing the count. */
typedef struct abp_nodes {
    const abp_json *const *at;
    size_t count;
} abp_nodes;

/* Whatever stands where the grammar wants a schema. */
abp_nodes abp_schemas_find(abp_arena *arena, const abp_sealed_kind *kind, const abp_json *draft);

/* A property that is called "title", and the contents of const and enum, are not among these. */
abp_nodes abp_annotations_find(abp_arena *arena, const abp_sealed_kind *kind,
                               const abp_json *draft);

#endif
