/* Validating a value against a bounded schema, in time of at most schema size × instance size. */
#ifndef ABP_RULES_INSTANCE_H
#define ABP_RULES_INSTANCE_H

#include "rules/schema.h"

/* A denial has an empty subject, and its offset lies in the instance. */
bool abp_instance_check(abp_pass *pass, const abp_schema *schema, const abp_json *instance);

#endif
