/* The places of a valid artifact at which a mutation can be made: one for each of its values. */
#ifndef ABP_TESTKIT_MUTATE_SITE_H
#define ABP_TESTKIT_MUTATE_SITE_H

#include "artifact/sealed.h"
#include "base/buffer.h"

/* The rule of a value inside a schema, a predicate, an extension's body, and the like. */
#define MUTATE_NO_RULE ABP_RULE_COUNT

typedef struct mutate_site {
    const abp_json *value;
    const struct mutate_site *parent;  /* NULL at the root */
    const struct mutate_site *subject; /* what a denial of this value names: it, or a container */
    size_t position;                   /* among its parent's children */
    size_t depth;                      /* the containers around it */
    abp_rule_id rule;
    bool is_required; /* a member that the grammar demands */
} mutate_site;

/* One site for each of the root's `extent` values, in source order. NULL when out of memory. */
const mutate_site *mutate_sites(abp_arena *arena, const abp_sealed *base);

/* The form that the grammar gives a site; ABP_FORM_ANY if it gives none. */
abp_form mutate_form(const mutate_site *site);

/* Appends the RFC 6901 pointer to a site that has a rule. */
void mutate_add_pointer(abp_buffer *out, const mutate_site *site);

/* The subject of a denial at the site, as a JSON array. */
abp_span mutate_subject(abp_arena *arena, const mutate_site *site);

#endif
