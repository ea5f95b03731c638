/* Validating a value against a bounded schema, in time of at most schema size × instance size. */
#ifndef ABP_RULES_INSTANCE_H
#define ABP_RULES_INSTANCE_H

#include "rules/schema.h"

/* A denial has an empty subject, and its offset lies in the instance. */
bool abp_instance_check(abp_pass *pass, const abp_schema *schema, const abp_json *instance);

/* For asking about the parts of one schema and one instance. The caller sets the first four. */
typedef struct abp_evaluation {
    abp_arena *arena;
    const abp_schema *schema;
    const abp_json *instance;
    size_t most_steps; /* 0 for no limit. Past it, answers mean nothing */
    size_t steps;

    /*
     * Only a schema that references lead to can be reached twice for one value. Those get a column,
     * and a value gets a row of remembered outcomes when it first meets one.
     */
    uint16_t *columns; /* by position in the schema, counted from 1; 0 for none */
    size_t column_count;
    uint8_t **rows;         /* by position in the instance; each cell is its outcome + 1, or 0 */
    double *limits;         /* what was slow to read, by position in the schema, */
    double *measures;       /* and in the instance */
    const abp_json *failed; /* the value at which a keyword last failed */
} abp_evaluation;

/* To ask again at each level, each schema with `oneOf` needs a column too. False without memory. */
bool abp_evaluation_begin(abp_evaluation *e, bool asks_again);

static inline bool abp_evaluation_is_spent(const abp_evaluation *e)
{
    return e->most_steps && e->steps > e->most_steps;
}

bool abp_schema_accepts(abp_evaluation *e, const abp_json *schema, const abp_json *value);

/* `member` is a keyword from `type` to `required`, which look into no other schema; or NULL. */
bool abp_keyword_accepts(abp_evaluation *e, const abp_json *member, const abp_json *value);

#endif
