/* What each rule means, and the way out that a finding gives if it knows no better. */
#ifndef ABP_REPORT_CODES_H
#define ABP_REPORT_CODES_H

#include "base/finding.h"

#define ABP_INTEGER_RANGE "-9007199254740991 to 9007199254740991"

/* NULL if there is no such rule, or `name` is NULL. */
const abp_finding *abp_rule_named(const char *name);

/* A shortfall with the usual way out for its rule. */
abp_finding abp_shortfall(const char *rule, const char *message);

#endif
