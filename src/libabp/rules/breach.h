/* Every limit of a bounded schema that a value breaks, where the validator names only the first. */
#ifndef ABP_RULES_BREACH_H
#define ABP_RULES_BREACH_H

#include "rules/instance.h"
#include "rules/keyword.h"

enum { ABP_MOST_BREACHES = 16 };

typedef struct abp_breach {
    abp_keyword keyword;    /* ABP_NO_KEYWORD for the schema `false` */
    const abp_json *schema; /* that has the keyword */
    const abp_json *limit;  /* its value; for `required`, the one name that is missing */
    const abp_json *value;  /* the part of the instance that breaks it */
    size_t fitting;         /* for `oneOf`: how many branches accept that */
} abp_breach;

typedef struct abp_breaches {
    abp_breach at[ABP_MOST_BREACHES];
    size_t count;
    bool has_more;
} abp_breaches;

/*
 * `e` has not begun. A value's own breaches come before those of its children. Check the arena, and
 * any limit on steps, before believing them.
 */
void abp_find_breaches(abp_evaluation *e, abp_breaches *found);

/* The first keyword of this kind in a schema, or else in those that it refers to; or NULL. */
const abp_json *abp_keyword_through(const abp_schema *whole, const abp_json *schema,
                                    abp_keyword keyword);

/* A `const`, or an `enum` of one, by which a property tells the branches of a union apart; or NULL.
 */
const abp_json *abp_tag_of(const abp_schema *whole, const abp_json *property);

/* A schema's own keyword, and the schema that its $ref names; NULL if it has none. */
const abp_json *abp_keyword_in(const abp_json *schema, abp_keyword keyword);
const abp_json *abp_target_of(const abp_schema *whole, const abp_json *schema);

#endif
