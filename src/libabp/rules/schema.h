/* Whether a value is a schema of the bounded dialect: keywords, complexity and references. */
#ifndef ABP_RULES_SCHEMA_H
#define ABP_RULES_SCHEMA_H

#include "json/value.h"

/* A schema that has passed, with each reference resolved once. It lives in the pass's arena. */
typedef struct abp_schema {
    const abp_json *root;
    const abp_json **targets; /* by the position of a $ref under the root; NULL if there is none */
} abp_schema;

/* The subject of a denial is empty. */
bool abp_schema_parse(abp_pass *pass, const abp_json *root, abp_schema *schema);

/* The same as a named check. */
bool abp_schema_check(abp_pass *pass, const abp_json *root);

/* The schema that a $ref member names. */
static inline const abp_json *abp_schema_target(const abp_schema *schema, const abp_json *reference)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a schema with a $ref has targets. */
    return schema->targets[reference - schema->root];
}

#endif
