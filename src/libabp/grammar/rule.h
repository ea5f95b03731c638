/*
 * The tables that the build compiles from grammar/. "grammar/names.h" is generated with them: an
 * ABP_RULE_ constant for each rule and an ABP_M_ string for each member, so C that names something
 * the grammar lacks does not compile.
 */
#ifndef ABP_GRAMMAR_RULE_H
#define ABP_GRAMMAR_RULE_H

#include "base/span.h"
#include "grammar/names.h"

#include <limits.h>

enum { ABP_MAX_FIELDS = 32 };

typedef enum abp_form {
    ABP_FORM_ANY,
    ABP_FORM_BOOLEAN,
    ABP_FORM_INTEGER,
    ABP_FORM_NUMBER,
    ABP_FORM_TEXT,
    ABP_FORM_ARRAY,
    ABP_FORM_TABLE,   /* an object with any names that fit `key` */
    ABP_FORM_MAP,     /* a closed object */
    ABP_FORM_VARIANT, /* one of several maps, chosen by the word in their first member */
} abp_form;

/* A map's member, a word of an enumeration, or a variant's tag and its map. */
typedef struct abp_field {
    abp_span name;
    abp_rule_id rule;
    bool optional;
    uint8_t sorted; /* the index of the field that has this position in canonical order */
} abp_field;

/* A step of a pattern: a run of ASCII characters from a set. The last step has `most` 0. */
typedef struct abp_atom {
    bool holds[UCHAR_MAX + 1];
    uint32_t least;
    uint32_t most;
} abp_atom;

typedef struct abp_rule {
    abp_form form;
    bool nullable;
    int64_t least; /* of a value, a text's bytes or an array's items */
    int64_t most;
    abp_rule_id key;
    abp_rule_id item;
    size_t field_count;
    const abp_field *fields;  /* in source order */
    const char *const *words; /* their names, ended by NULL */
    const abp_atom *pattern;
    const char *expectation; /* the bounds, words and pattern, for a denial's reason */
} abp_rule;

extern const abp_rule abp_rules[ABP_RULE_COUNT];

/* The position of a word or member in its rule, or -1. For an ordered enumeration, its rank. */
int abp_rule_rank(abp_rule_id id, abp_span word);

/* Whether text has the size, pattern and, if there are any, one of the words of a text rule. */
bool abp_rule_admits(abp_rule_id id, abp_span text);

#endif
