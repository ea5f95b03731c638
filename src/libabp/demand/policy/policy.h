/* A policy, made ready for judging (spec/demands.md). */
#ifndef ABP_DEMAND_POLICY_POLICY_H
#define ABP_DEMAND_POLICY_POLICY_H

#include "base/buffer.h"
#include "demand/policy/traits.h"
#include "rules/schema.h"

/* What a rule can be about. */
typedef enum abp_subject_kind {
    ABP_OF_CAPABILITY,
    ABP_OF_EFFECT,
    ABP_OF_BLUEPRINT,
    ABP_SUBJECT_KINDS,
} abp_subject_kind;

typedef struct abp_subject_words {
    const char *noun;
    const char *selector; /* the rule's member, */
    const char *list;     /* the blueprint's, */
    const char *key;      /* and the one that names an item of that */
} abp_subject_words;

extern const abp_subject_words abp_subjects[ABP_SUBJECT_KINDS];

/* A list of patterns is NULL if the rule has none. */
typedef struct abp_selection {
    bool applies;
    abp_traits passed_over;
    const abp_json *names;
    const abp_json *required_names;
} abp_selection;

typedef struct abp_policy_rule {
    const abp_json *source;
    const abp_json *blueprints;
    const abp_json *except;
    abp_selection of[ABP_SUBJECT_KINDS];
    const abp_json *require; /* NULL if it denies */
    abp_traits forbidden;
    const abp_json *ceilings;
    abp_schema arguments; /* its root is NULL if no schema is required */
} abp_policy_rule;

/*
 * Appends a file's rules to a buffer of abp_policy_rule, or on failure none. The text must last as
 * long as the pass's arena.
 */
bool abp_policy_add(abp_pass *pass, abp_buffer *policy, abp_span text);

/* Whether `name` matches one of an array of patterns, in which * stands for any run of bytes. */
bool abp_matches_any(const abp_json *patterns, abp_span name);

#endif
