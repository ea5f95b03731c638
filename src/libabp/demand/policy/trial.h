/* A blueprint on trial under a policy: the finding of breaches, and the telling of them. */
#ifndef ABP_DEMAND_POLICY_TRIAL_H
#define ABP_DEMAND_POLICY_TRIAL_H

#include "demand/judge.h"
#include "meaning/find.h"

/* A capability, an effect, or the blueprint itself. */
typedef struct abp_subject {
    abp_subject_kind kind;
    const abp_json *value;
    const abp_json *name; /* NULL for the blueprint */
    abp_traits traits;
} abp_subject;

typedef struct abp_trial {
    abp_hearing *hearing;
    const abp_policy_rule *rule; /* the one at hand, */
    const abp_subject *subject;  /* and what it is being held against */
    const abp_json *any_tool;    /* the capability that stands for every tool, or NULL */
    const abp_json *ceilings[ABP_MAX_FIELDS];
    size_t steps;        /* left for comparing schemas */
    abp_buffer breaches; /* in the result's arena; only if they are to be told */
} abp_trial;

/* Each notes that the subject breaks the rule in one way. */
void abp_breaks_denial(abp_trial *t);
void abp_breaks_name(abp_trial *t);
void abp_breaks_trait(abp_trial *t, abp_trait_id id);
void abp_breaks_ceiling(abp_trial *t, const abp_json *declared, const abp_json *required);
void abp_breaks_schema(abp_trial *t, const abp_json *declared, abp_found found);

/* Adds a finding for each breach, with its place. */
void abp_tell_breaches(abp_trial *t);

#endif
