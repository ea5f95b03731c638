/* How dangerous the parts of a valid blueprint are, by the grammar's ordered enumerations. */
#ifndef ABP_REPORT_SUMMARY_DANGER_H
#define ABP_REPORT_SUMMARY_DANGER_H

#include "grammar/rule.h"
#include "json/value.h"

/* The rank of a member of `item` in an ordered enumeration; -1 if it has no such member. */
int abp_danger_rank(const abp_json *item, const char *member, abp_rule_id order);

/* Whether an operation_kind is the one that changes things. */
bool abp_danger_is_mutation(const abp_json *kind);

/*
 * The rank of the approval that a capability or an effect of `root` has. An effect declares none,
 * so it has the weakest among the capabilities of its impact class, or the lowest without any.
 */
int abp_danger_approval(const abp_json *root, const abp_json *operation);

/* Whether it mutates, or has more than the lowest impact, with nobody's approval. */
bool abp_danger_is_unattended(const abp_json *root, const abp_json *operation);

/* Whether any capability or effect does. */
bool abp_danger_has_unattended(const abp_json *root);

/*
 * The rank of the highest impact, or classification, anywhere in a blueprint. These are the bounds
 * that reconcile takes from it.
 */
int abp_danger_highest_impact(const abp_json *root);
int abp_danger_highest_classification(const abp_json *root);

/* The first object that has that classification. */
const abp_json *abp_danger_most_classified(const abp_json *root);

/*
 * Capabilities, effects or ports, as the values of an index, the most dangerous first: by impact,
 * mutation, weak approval, weak authority and classification, and then in the document's order.
 */
abp_index abp_danger_order(abp_arena *arena, const abp_json *list);

#endif
