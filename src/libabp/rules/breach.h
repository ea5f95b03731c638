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

/* A value's own come before those of its children. Check the arena before believing any. */
void abp_find_breaches(abp_arena *arena, const abp_schema *schema, const abp_json *instance,
                       abp_breaches *found);

#endif
