/*
 * From a draft-07 schema to one of the bounded dialect that accepts at least as much, passes the
 * portability scan and fits the complexity limit. spec/source.md has the rules.
 */
#ifndef ABP_FORMATS_SOURCE_WIDEN_H
#define ABP_FORMATS_SOURCE_WIDEN_H

#include "formats/jsonschema/jsonschema.h"
#include "rules/keyword.h"

typedef struct source_schema {
    const jsonschema *compiled;
    const abp_json *value; /* any schema within that one; NULL accepts everything */
    unsigned types;        /* a further limit on the type, in ABP_TYPE() bits; 0 for none */
    bool holds_strings;    /* a further limit on an array's items */
} source_schema;

typedef struct source_widened {
    const abp_json *schema; /* NULL when out of memory */
    const char *lost;       /* the keywords that were left out, for people; NULL if it is exact */
} source_widened;

source_widened source_widen(abp_arena *arena, source_schema from);

/* Whether a member of a schema object can reject a value. */
bool source_is_rule(abp_span keyword);

/* Whether JavaScript finds this name on every object, so that Ajv's rules for it do not hold. */
bool source_is_inherited(abp_span name);

#endif
