/* One check under way: its failures, its budget, and a function for each kind of keyword. */
#ifndef ABP_FORMATS_JSONSCHEMA_CHECKER_H
#define ABP_FORMATS_JSONSCHEMA_CHECKER_H

#include "formats/jsonschema/compiled.h"

/* Sorting and copying cost more than a step, and take memory; this keeps both within the budget. */
enum { COST_PER_NODE = 16 };

/* Most failures are undone by a branch that passes, so messages are worded only at the end. */
typedef struct failure {
    const abp_json *value;
    const char *before;
    const abp_json *quoted; /* a value of the schema, or NULL */
    const char *after;
} failure;

typedef struct checker {
    jsonschema *schema;
    int64_t budget;
    size_t depth;
    const char *gave_up; /* once set, no result is to be believed */
    size_t count;
    failure failures[JSONSCHEMA_MAX_ERRORS];
} checker;

/* One keyword of `rules`, applied to `instance`. */
typedef struct task {
    checker *checker;
    const js_rules *rules;
    js_keyword keyword;
    const abp_json *value;
    const abp_json *instance;
} task;

/* An absent schema accepts everything. */
bool js_apply(checker *c, const abp_json *schema, const abp_json *instance);

bool js_matches(checker *c, js_pattern *pattern, abp_span text);

/* The keywords that look at one value as a whole. */
bool js_check_type(const task *t);
bool js_check_value(const task *t);
bool js_check_bound(const task *t);
bool js_check_multiple(const task *t);
bool js_check_pattern(const task *t);

/* Those that look into an array or object. */
bool js_check_items(const task *t);
bool js_check_contains(const task *t);
bool js_check_unique(const task *t);
bool js_check_required(const task *t);
bool js_check_members(const task *t);

static inline bool fail(checker *c, failure failed)
{
    if (c->count < JSONSCHEMA_MAX_ERRORS)
        c->failures[c->count++] = failed;
    return false;
}

static inline bool fail_quoting(const task *t, const char *before, const char *after)
{
    return fail(t->checker, (failure){t->instance, before, t->value, after});
}

static inline bool fail_plainly(checker *c, const abp_json *value, const char *message)
{
    return fail(c, (failure){value, message, NULL, ""});
}

static inline bool spend(checker *c, size_t steps)
{
    c->budget -= (int64_t)steps;
    if (c->budget < 0 && !c->gave_up)
        c->gave_up = "could not be checked within the limit of 30 million steps";
    return !c->gave_up;
}

static inline bool spend_on(checker *c, const abp_json *value)
{
    return spend(c, value->length + (size_t)value->extent * COST_PER_NODE);
}

/* Applies a schema only to learn the answer. */
static inline bool passes(checker *c, const abp_json *schema, const abp_json *instance)
{
    size_t count = c->count;
    bool passed = js_apply(c, schema, instance);
    c->count = count;
    return passed;
}

#endif
