/* Following the grammar down a draft that may not fit it. */
#ifndef ABP_GRAMMAR_SHAPE_H
#define ABP_GRAMMAR_SHAPE_H

#include "grammar/rule.h"
#include "json/value.h"

/*
 * The array or map rule that describes the children of `value`: rule `id` itself, or the variant of
 * it that the value's tag chooses. NULL if there is none.
 */
const abp_rule *abp_shape_of(abp_rule_id id, const abp_json *value);

/* The rule for a child of a value of this shape; ABP_RULE_COUNT if it has none for that child. */
abp_rule_id abp_shape_child(const abp_rule *shape, const abp_json *child);

#endif
