/* The steps that a rulebook is made of. */
#ifndef ABP_FIT_STEPS_H
#define ABP_FIT_STEPS_H

#include "fit/attempt.h"

/*
 * keep.c: what the dialect has a keyword for is copied, where it can be. Mapping 1 of source seals
 * is made of these, so what they give must never change. Improve on one in a later step.
 */
abp_step abp_keep_types;
abp_step abp_keep_values;
abp_step abp_keep_required;
abp_step abp_keep_reference;
abp_step abp_keep_properties;
abp_step abp_keep_items;

/* Whether a property may have this name. */
bool abp_can_name(const abp_piece *p, abp_span name);

/* mend.c: the nearest that the dialect can say, for what those have left. */
abp_step abp_mend_values;
abp_step abp_mend_required;
abp_step abp_mend_others;
abp_step abp_mend_tuple; /* before abp_keep_items */
abp_step abp_mend_numbers;

/* The names of a list that can be required. Each of the others is a loss of `word`. */
abp_index abp_required_names(abp_piece *p, abp_word word, const abp_json *names);

/* logic.c: the keywords that join whole schemas. */
abp_step abp_mend_all_of;
abp_step abp_mend_unions;
abp_step abp_mend_not;
abp_step abp_mend_if;
abp_step abp_mend_dependencies;

#endif
