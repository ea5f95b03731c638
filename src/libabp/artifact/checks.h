/* The named checks that more than one artifact binds. */
#ifndef ABP_ARTIFACT_CHECKS_H
#define ABP_ARTIFACT_CHECKS_H

#include "grammar/walk.h"
#include "rules/schema.h"

abp_check abp_check_digest;
abp_check abp_check_timestamp;

/* Every table of bindings starts with these, so that a scalar rule means the same everywhere. */
#define ABP_SCALAR_BINDINGS                                                                        \
    [ABP_RULE_TAGGED_DIGEST] = ABP_BIND(.value = abp_check_digest),                                \
    [ABP_RULE_TIMESTAMP] = ABP_BIND(.value = abp_check_timestamp),                                 \
    [ABP_RULE_SCHEMA] = ABP_BIND(.value = abp_schema_check)

#endif
