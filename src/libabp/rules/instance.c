#include "rules/instance.h"

#include "base/utf8.h"
#include "rules/keyword.h"
#include "json/canonical.h"

#include <math.h>

/* An outcome is the keyword that failed, or one of these. */
enum { FALSE_SCHEMA = ABP_NO_KEYWORD, PASSED };
typedef uint8_t outcome;

enum { STEPS_FOR_A_KEYWORD = 24, SHORT_TEXT = 64 };

typedef abp_evaluation evaluation;

/* A keyword's value, and the other keywords of the same schema. */
typedef struct clause {
    abp_keyword keyword;
    const abp_json *value;
    const abp_json *properties;
} clause;

static const struct {
    abp_code code;
    const char *reason;
} failures[PASSED] = {
    [ABP_KEYWORD_TYPE] = {ABP_INVALID_TYPE, "the value is not of the schema's type"},
    [ABP_KEYWORD_ENUM] = {ABP_INVALID_CONSTRAINT, "the value is not in the schema's enum"},
    [ABP_KEYWORD_CONST] = {ABP_INVALID_CONSTRAINT, "the value is not the schema's const"},
    [ABP_KEYWORD_MINIMUM] = {ABP_INVALID_CONSTRAINT, "the number is below the schema's minimum"},
    [ABP_KEYWORD_MAXIMUM] = {ABP_INVALID_CONSTRAINT, "the number is above the schema's maximum"},
    [ABP_KEYWORD_MIN_LENGTH] = {ABP_INVALID_CONSTRAINT,
                                "the string is shorter than the schema allows"},
    [ABP_KEYWORD_MAX_LENGTH] = {ABP_INVALID_CONSTRAINT,
                                "the string is longer than the schema allows"},
    [ABP_KEYWORD_MIN_ITEMS] = {ABP_INVALID_CARDINALITY,
                               "the array is shorter than the schema allows"},
    [ABP_KEYWORD_MAX_ITEMS] = {ABP_INVALID_CARDINALITY,
                               "the array is longer than the schema allows"},
    [ABP_KEYWORD_REQUIRED] = {ABP_INVALID_CARDINALITY,
                              "a member that the schema requires is missing"},
    [ABP_KEYWORD_ADDITIONAL_PROPERTIES] = {ABP_INVALID_CARDINALITY,
                                           "the schema allows no such member"},
    [ABP_KEYWORD_ONE_OF] = {ABP_INVALID_CARDINALITY,
                            "the value must fit exactly one branch of oneOf"},
    [FALSE_SCHEMA] = {ABP_INVALID_TYPE, "the schema allows no value here"},
};

static outcome evaluate(evaluation *e, const abp_json *schema, const abp_json *value);

static outcome fail(evaluation *e, int keyword, const abp_json *value)
{
    e->failed = value;
    return (outcome)keyword;
}

/* A number's value, a string's length or an array's. What is slow to work out is kept. */
static double measure(evaluation *e, double **kept, const abp_json *root, const abp_json *node)
{
    bool is_text = node->type == ABP_JSON_STRING;
    if (node->type == ABP_JSON_ARRAY)
        return node->size;
    bool is_slow = is_text ? node->size > SHORT_TEXT : !node->integer;
    if (is_slow && !*kept)
        *kept = abp_arena_array(e->arena, root->extent, sizeof **kept);
    double unkept = 0;
    double *known = is_slow && *kept ? *kept + (node - root) : &unkept;
    if (*known == 0) {
        double found =
            is_text ? (double)abp_utf8_count(abp_json_text(node)) : abp_json_number(node);
        *known = found == 0 ? NAN : found; /* so that 0 can mean "not yet" */
    }
    return isnan(*known) ? 0 : *known;
}

static double measure_of(evaluation *e, const abp_json *value)
{
    return measure(e, &e->measures, e->instance, value);
}

static double limit_of(evaluation *e, const abp_json *number)
{
    return measure(e, &e->limits, e->schema->root, number);
}

static bool has_type(evaluation *e, const abp_json *names, const abp_json *value)
{
    ABP_JSON_EACH (name, names)
        if (has_type(e, name, value))
            return true;
    int type = abp_type_of(names);
    if (type != ABP_TYPE_INTEGER || value->type != ABP_JSON_NUMBER)
        return type == value->type;
    double number = measure_of(e, value);
    return number == floor(number);
}

/*
 * abp_json_equal() writes out a container that is not canonical, and would take that memory again
 * for each pair. Here the schema's size bounds the search for each name.
 */
static bool is_same(evaluation *e, const abp_json *constant, const abp_json *value)
{
    if (!value || constant->type != value->type || constant->size != value->size)
        return false;
    if (constant->type == ABP_JSON_NUMBER && !(constant->canonical && value->canonical))
        return limit_of(e, constant) == measure_of(e, value);
    if (constant->type < ABP_JSON_ARRAY)
        return abp_json_equal(e->arena, constant, value);
    const abp_json *item = abp_json_first(value);
    ABP_JSON_EACH (part, constant) {
        if (!is_same(e, part, part->name ? abp_json_find(value, abp_json_name(part)) : item))
            return false;
        item = abp_json_next(item);
    }
    return true;
}

static bool is_among(evaluation *e, const abp_json *choices, const abp_json *value)
{
    ABP_JSON_EACH (choice, choices)
        if (is_same(e, choice, value))
            return true;
    return false;
}

static bool has_members(const abp_json *names, const abp_json *object)
{
    ABP_JSON_EACH (name, names)
        if (!abp_json_find(object, abp_json_text(name)))
            return false;
    return true;
}

/* The six limits come in pairs, least then most, for numbers, strings and arrays. */
static bool is_within_limit(evaluation *e, const clause *c, const abp_json *value)
{
    static const abp_json_type limited[] = {ABP_JSON_NUMBER, ABP_JSON_STRING, ABP_JSON_ARRAY};
    unsigned position = c->keyword - ABP_KEYWORD_MINIMUM;
    if (value->type != limited[position / 2])
        return true;
    double found = measure_of(e, value);
    return position % 2 ? found <= limit_of(e, c->value) : found >= limit_of(e, c->value);
}

static bool fits_one_branch(evaluation *e, const abp_json *branches, const abp_json *value)
{
    size_t fitting = 0;
    ABP_JSON_EACH (branch, branches)
        fitting += evaluate(e, branch, value) == PASSED;
    return fitting == 1;
}

static bool holds(evaluation *e, const clause *c, const abp_json *value)
{
    switch (c->keyword) {
    case ABP_KEYWORD_TYPE:
        return has_type(e, c->value, value);
    case ABP_KEYWORD_ENUM:
        return is_among(e, c->value, value);
    case ABP_KEYWORD_CONST:
        return is_same(e, c->value, value);
    case ABP_KEYWORD_REQUIRED:
        return value->type != ABP_JSON_OBJECT || has_members(c->value, value);
    case ABP_KEYWORD_ONE_OF:
        return fits_one_branch(e, c->value, value);
    default:
        return is_within_limit(e, c, value);
    }
}

static outcome evaluate_properties(evaluation *e, const abp_json *properties, const abp_json *value)
{
    ABP_JSON_EACH (property, properties) {
        const abp_json *member = abp_json_find(value, abp_json_name(property));
        outcome result = member ? evaluate(e, property, member) : PASSED;
        if (result != PASSED)
            return result;
    }
    return PASSED;
}

/* For items, and for additionalProperties, whose `false` has a code of its own. */
static outcome evaluate_children(evaluation *e, const clause *c, const abp_json *value)
{
    bool of_object = c->keyword == ABP_KEYWORD_ADDITIONAL_PROPERTIES;
    if (value->type != (of_object ? ABP_JSON_OBJECT : ABP_JSON_ARRAY))
        return PASSED;
    ABP_JSON_EACH (child, value) {
        if (of_object && abp_json_find(c->properties, abp_json_name(child)))
            continue;
        outcome result = evaluate(e, c->value, child);
        if (result != PASSED)
            return of_object && c->value->type == ABP_JSON_BOOLEAN ? (outcome)c->keyword : result;
    }
    return PASSED;
}

/* At most, each name or listed value meets each child. What lies below counts for itself. */
static size_t steps_for(const clause *c, const abp_json *value)
{
    bool has_data = c->keyword <= ABP_KEYWORD_REQUIRED;
    size_t parts = has_data ? c->value->extent : 1 + abp_json_count(c->value);
    bool has_names = value->type == ABP_JSON_OBJECT;
    return STEPS_FOR_A_KEYWORD + abp_json_count(value) +
           2 * parts * (has_names ? 1 + value->size : 1);
}

static outcome evaluate_clause(evaluation *e, const clause *c, const abp_json *value)
{
    e->steps += e->most_steps ? steps_for(c, value) : 0;
    if (abp_evaluation_is_spent(e))
        return fail(e, FALSE_SCHEMA, value);
    switch (c->keyword) {
    case ABP_KEYWORD_REF:
        return evaluate(e, abp_schema_target(e->schema, c->value), value);
    case ABP_KEYWORD_PROPERTIES:
        return evaluate_properties(e, c->value, value);
    case ABP_KEYWORD_ITEMS:
    case ABP_KEYWORD_ADDITIONAL_PROPERTIES:
        return evaluate_children(e, c, value);
    default:
        return holds(e, c, value) ? PASSED : fail(e, (int)c->keyword, value);
    }
}

static outcome evaluate_keywords(evaluation *e, const abp_json *schema, const abp_json *value)
{
    clause c = {ABP_KEYWORD_REF, NULL, abp_json_get(schema, "properties")};
    unsigned present = 0;
    ABP_JSON_EACH (member, schema)
        present |= 1U << abp_keyword_of(member);
    for (; c.keyword < ABP_KEYWORD_DEFS; c.keyword++) {
        if (!(present >> c.keyword & 1))
            continue;
        c.value = abp_json_get(schema, abp_keyword_names[c.keyword]);
        outcome result = evaluate_clause(e, &c, value);
        if (result != PASSED)
            return result;
    }
    return PASSED;
}

static outcome evaluate(evaluation *e, const abp_json *schema, const abp_json *value)
{
    if (schema->type == ABP_JSON_BOOLEAN)
        return abp_json_is_true(schema) ? PASSED : fail(e, FALSE_SCHEMA, value);
    size_t column = e->columns ? e->columns[schema - e->schema->root] : 0;
    if (!column)
        return evaluate_keywords(e, schema, value);
    uint8_t **row = &e->rows[value - e->instance];
    *row = *row ? *row : abp_arena_array(e->arena, e->column_count, 1);
    if (!*row)
        return fail(e, FALSE_SCHEMA, value);
    uint8_t *cell = *row + column - 1;
    if (!*cell)
        *cell = (uint8_t)(evaluate_keywords(e, schema, value) + 1);
    else if (*cell != PASSED + 1)
        e->failed = value;
    return (outcome)(*cell - 1);
}

bool abp_schema_accepts(evaluation *e, const abp_json *schema, const abp_json *value)
{
    return evaluate(e, schema, value) == PASSED;
}

bool abp_keyword_accepts(evaluation *e, const abp_json *member, const abp_json *value)
{
    return !member ||
           evaluate_clause(e, &(clause){abp_keyword_of(member), member, NULL}, value) == PASSED;
}

static void add_column(evaluation *e, const abp_json *schema)
{
    if (schema && !e->columns[schema - e->schema->root])
        e->columns[schema - e->schema->root] = (uint16_t)++e->column_count;
}

bool abp_evaluation_begin(evaluation *e, bool asks_again)
{
    if (!e->schema->targets && !asks_again)
        return true;
    const abp_json *root = e->schema->root;
    e->columns = abp_arena_array(e->arena, root->extent, sizeof *e->columns);
    e->rows = abp_arena_array(e->arena, e->instance->extent, sizeof *e->rows);
    if (!e->columns || !e->rows)
        return false;
    for (size_t i = 0; i < root->extent; i++) {
        add_column(e, e->schema->targets ? e->schema->targets[i] : NULL);
        add_column(e, asks_again && abp_json_get(root + i, "oneOf") ? root + i : NULL);
    }
    return true;
}

bool abp_instance_check(abp_pass *pass, const abp_schema *schema, const abp_json *instance)
{
    evaluation e = {.arena = pass->arena, .schema = schema, .instance = instance};
    abp_arena before = *pass->arena;
    if (!abp_evaluation_begin(&e, false))
        return false;
    outcome result = evaluate(&e, schema->root, instance);
    abp_arena_rewind(pass->arena, &before); /* one document may meet thousands of schemas */
    return result == PASSED ||
           abp_deny_at(pass, failures[result].code, e.failed, failures[result].reason);
}
