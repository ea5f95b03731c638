/* A policy, made ready for judging (spec/demands.md). */
#ifndef ABP_DEMAND_POLICY_POLICY_H
#define ABP_DEMAND_POLICY_POLICY_H

#include "base/buffer.h"
#include "demand/policy/pattern.h"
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

typedef struct abp_selection {
    bool applies;
    abp_traits passed_over;
    abp_patterns names;
    abp_patterns required_names;
} abp_selection;

typedef struct abp_required_ceiling {
    size_t position; /* among a blueprint's ceilings, which are all there, in canonical order */
    const abp_json *value;
} abp_required_ceiling;

typedef struct abp_policy_rule {
    const abp_json *source;
    abp_patterns blueprints;
    abp_patterns except;
    abp_selection of[ABP_SUBJECT_KINDS];
    const abp_json *require; /* NULL if it denies */
    abp_traits forbidden;
    abp_buffer ceilings;  /* of abp_required_ceiling */
    abp_schema arguments; /* its root is NULL if no schema is required */
} abp_policy_rule;

/* Appends a file's rules to a buffer of abp_policy_rule. They borrow from the text. */
bool abp_policy_read(abp_pass *pass, abp_span text, abp_buffer *policy);

#endif
