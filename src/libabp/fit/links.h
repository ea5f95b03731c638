/* Where the references of a JSON Schema lead (draft-07 §8). Nothing is ever fetched. */
#ifndef ABP_FIT_LINKS_H
#define ABP_FIT_LINKS_H

#include "json/value.h"

/* Every reference copies its base URI, so that must be short. */
enum { ABP_LONGEST_BASE = 2048 };

typedef struct abp_link_note {
    abp_span base;       /* the URI that references here are resolved against */
    abp_index *children; /* by name or decimal position; made on first use */
} abp_link_note;

/* Begin, name the schemas from the outside in, sort `resources`, and then resolve. */
typedef struct abp_links {
    abp_arena *arena;
    const abp_json *root;
    abp_link_note *notes; /* by position under the root */
    abp_index resources;  /* schemas by the URI that $id or $anchor gives them */
} abp_links;

typedef struct abp_link {
    const abp_json *target;   /* NULL if the reference leads to nothing here */
    const abp_json *resource; /* the schema that `address` names; NULL if that lies outside */
    abp_span address;
    abp_span fragment;
} abp_link;

/* False when out of memory. */
bool abp_links_begin(abp_links *links, abp_arena *arena, const abp_json *root);

/* Makes `id` the base of all within `schema`. False if that gives too long a URI. */
bool abp_links_identify(abp_links *links, const abp_json *schema, abp_span id);

void abp_links_anchor(abp_links *links, const abp_json *schema, abp_span name);

/* `reference` is the string of a $ref member. */
abp_link abp_links_resolve(abp_links *links, const abp_json *reference);

/* The child of a container in the schema with this name or position, in logarithmic time. */
const abp_json *abp_links_child(abp_links *links, const abp_json *container, abp_span name);

#endif
