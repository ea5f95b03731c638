/* The predicate language of assertions (protocol §9). The subject of a denial is empty. */
#ifndef ABP_RULES_PREDICATE_H
#define ABP_RULES_PREDICATE_H

#include "json/value.h"

/* Checks a predicate's shape, and that each path starts at a name in the sorted index `ports`. */
bool abp_predicate_check(abp_pass *pass, const abp_json *predicate, const abp_index *ports);

/*
 * Evaluates a predicate that has passed, over an object of port values. Every operand is evaluated,
 * so a path that does not resolve is denied even where the answer is already known.
 */
bool abp_predicate_evaluate(abp_pass *pass, const abp_json *predicate, const abp_json *ports,
                            bool *holds);

#endif
