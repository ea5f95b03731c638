/* Applying a compiled schema to an instance: one function for each kind of keyword. */
#include "base/utf8.h"
#include "formats/jsonschema/compiled.h"
#include "json/canonical.h"

#include <math.h>

/* Sorting and copying cost more than a step, and take memory; this keeps both within the budget. */
enum { COST_PER_NODE = 16, FEW_MEMBERS = 32, LONGEST_QUOTE = 200 };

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

static bool apply(checker *c, const abp_json *schema, const abp_json *instance);

static bool fail(checker *c, failure failed)
{
    if (c->count < JSONSCHEMA_MAX_ERRORS)
        c->failures[c->count++] = failed;
    return false;
}

static bool fail_quoting(const task *t, const char *before, const char *after)
{
    return fail(t->checker, (failure){t->instance, before, t->value, after});
}

static bool fail_plainly(checker *c, const abp_json *value, const char *message)
{
    return fail(c, (failure){value, message, NULL, ""});
}

static bool spend(checker *c, size_t steps)
{
    c->budget -= (int64_t)steps;
    if (c->budget < 0 && !c->gave_up)
        c->gave_up = "could not be checked within the limit of 30 million steps";
    return !c->gave_up;
}

static bool spend_on(checker *c, const abp_json *value)
{
    return spend(c, value->length + (size_t)value->extent * COST_PER_NODE);
}

/* Applies a schema only to learn the answer. */
static bool passes(checker *c, const abp_json *schema, const abp_json *instance)
{
    size_t count = c->count;
    bool passed = apply(c, schema, instance);
    c->count = count;
    return passed;
}

static bool matches(checker *c, const js_pattern *pattern, abp_span text)
{
    js_match match = c->gave_up ? JS_NO_MATCH : js_pattern_search(pattern, text, &c->budget);
    if (match == JS_OVER_BUDGET)
        c->gave_up = "could not be checked: a pattern reached the match limit";
    if (match == JS_UNSUPPORTED)
        c->gave_up = "could not be checked: PCRE2 cannot run a pattern, which is too large or "
                     "looks behind by no fixed length";
    return spend(c, 0) && match == JS_MATCH;
}

static bool check_reference(const task *t)
{
    if (t->rules->target)
        return apply(t->checker, t->rules->target, t->instance);
    jsonschema_error error;
    return spend_on(t->checker, t->instance) &&
           (js_has_shape(t->checker->schema->arena, t->instance, t->rules->target_shape, &error) ||
            fail_plainly(t->checker, error.value, error.message));
}

static bool check_type(const task *t)
{
    unsigned types = t->rules->types;
    if (!types || types & (1U << t->instance->type))
        return true;
    double number = abp_json_number(t->instance);
    return (types & JS_INTEGER && t->instance->type == ABP_JSON_NUMBER &&
            number == floor(number)) ||
           fail_quoting(t, "must be of type ", "");
}

static bool check_value(const task *t)
{
    abp_arena *arena = t->checker->schema->arena;
    if (!spend_on(t->checker, t->instance))
        return false;
    if (t->keyword == JS_CONST)
        return (spend_on(t->checker, t->value) && abp_json_equal(arena, t->value, t->instance)) ||
               fail_quoting(t, "must be ", "");
    return abp_index_find(&t->rules->choices, abp_json_canonical(arena, t->instance)) ||
           fail_quoting(t, "must be one of ", "");
}

static bool check_not(const task *t)
{
    return !passes(t->checker, t->value, t->instance) || fail_quoting(t, "must not match ", "");
}

static bool check_branches(const task *t)
{
    checker *c = t->checker;
    size_t count = c->count;
    size_t passed = 0;
    ABP_JSON_EACH (branch, t->value) {
        passed += apply(c, branch, t->instance);
        if (passed && t->keyword == JS_ANY_OF)
            break;
    }
    if (t->keyword == JS_ALL_OF)
        return passed == t->value->size;
    if (passed == 0)
        return fail_plainly(c, t->instance,
                            t->keyword == JS_ANY_OF ? "must match a schema in anyOf"
                                                    : "must match a schema in oneOf");
    c->count = count;
    return passed == 1 || fail_plainly(c, t->instance, "must match only one schema in oneOf");
}

static bool check_condition(const task *t)
{
    js_keyword branch = passes(t->checker, t->value, t->instance) ? JS_THEN : JS_ELSE;
    return apply(t->checker, t->rules->values[branch], t->instance);
}

static const struct bound {
    int side; /* 1 for a maximum, -1 for a minimum */
    bool exclusive;
    const char *before;
    const char *after;
} bounds[JS_RULES] = {
    [JS_MAXIMUM] = {1, false, "must be at most ", ""},
    [JS_MINIMUM] = {-1, false, "must be at least ", ""},
    [JS_EXCLUSIVE_MAXIMUM] = {1, true, "must be below ", ""},
    [JS_EXCLUSIVE_MINIMUM] = {-1, true, "must be above ", ""},
    [JS_MAX_LENGTH] = {1, false, "must have at most ", " character(s)"},
    [JS_MIN_LENGTH] = {-1, false, "must have at least ", " character(s)"},
    [JS_MAX_ITEMS] = {1, false, "must have at most ", " item(s)"},
    [JS_MIN_ITEMS] = {-1, false, "must have at least ", " item(s)"},
    [JS_MAX_PROPERTIES] = {1, false, "must have at most ", " member(s)"},
    [JS_MIN_PROPERTIES] = {-1, false, "must have at least ", " member(s)"},
};

static bool check_bound(const task *t)
{
    const struct bound *bound = &bounds[t->keyword];
    double measure = t->instance->size;
    if (t->instance->type == ABP_JSON_NUMBER)
        measure = abp_json_number(t->instance);
    else if (t->instance->type == ABP_JSON_STRING && spend(t->checker, t->instance->size))
        measure = (double)abp_utf8_count(abp_json_text(t->instance));
    double limit = abp_json_number(t->value);
    return (measure == limit ? !bound->exclusive : measure * bound->side < limit * bound->side) ||
           fail_quoting(t, bound->before, bound->after);
}

/* Ajv compares the quotient with parseInt() of it, which misreads the exponent form of 1e21. */
static bool check_multiple(const task *t)
{
    double divisor = abp_json_number(t->value);
    double quotient = divisor == 0 ? 0.5 : abp_json_number(t->instance) / divisor;
    return (quotient == floor(quotient) && fabs(quotient) < 1e21) ||
           fail_quoting(t, "must be a multiple of ", "");
}

static bool check_pattern(const task *t)
{
    return matches(t->checker, t->rules->pattern, abp_json_text(t->instance)) ||
           fail_quoting(t, "must match the pattern ", "");
}

static bool check_items(const task *t)
{
    bool is_tuple = t->value->type == ABP_JSON_ARRAY;
    const abp_json *rest = is_tuple ? t->rules->values[JS_ADDITIONAL_ITEMS] : t->value;
    const abp_json *next = is_tuple ? abp_json_first(t->value) : abp_json_end(t->value);
    bool passed = true;
    ABP_JSON_EACH (item, t->instance) {
        bool in_tuple = next != abp_json_end(t->value);
        passed &= apply(t->checker, in_tuple ? next : rest, item);
        next = in_tuple ? abp_json_next(next) : next;
    }
    return passed;
}

static bool check_contains(const task *t)
{
    ABP_JSON_EACH (item, t->instance)
        if (passes(t->checker, t->value, item))
            return true;
    return fail_quoting(t, "must have an item that matches ", "");
}

static bool check_unique(const task *t)
{
    if (!abp_json_is_true(t->value) || !spend_on(t->checker, t->instance))
        return true;
    const abp_json *repeat = abp_json_find_repeat(t->checker->schema->arena, t->instance, NULL);
    return !repeat || fail_plainly(t->checker, repeat, "must not repeat an earlier item");
}

static bool has_members(checker *c, const abp_json *object, const abp_json *names)
{
    bool many = object->size > FEW_MEMBERS && names->size > FEW_MEMBERS;
    if (!spend(c, names->length + (size_t)object->size * (many ? COST_PER_NODE : names->size)))
        return false;
    abp_index members = many ? abp_json_index(c->schema->arena, object) : (abp_index){0};
    bool passed = true;
    ABP_JSON_EACH (item, names) {
        abp_span name = abp_json_text(item);
        if (!(many ? abp_json_lookup(&members, name) : abp_json_find(object, name)))
            passed = fail(c, (failure){object, "must have the member ", item, ""});
    }
    return passed;
}

static bool check_required(const task *t)
{
    return has_members(t->checker, t->instance, t->value);
}

static bool check_name(const task *t, const abp_json *member)
{
    abp_json name = {.data = member->name,
                     .size = member->name_size,
                     .extent = 1,
                     .length = member->name_size, /* so that no quotes are looked for around it */
                     .type = ABP_JSON_STRING};
    return passes(t->checker, t->value, &name) ||
           fail(t->checker, (failure){member, "must have a name that matches ", t->value, ""});
}

/* Whether patternProperties covers the member; its schemas are applied if `passed` is given. */
static bool match_patterns(const task *t, const abp_json *member, bool *passed)
{
    bool covered = false;
    ABP_JSON_EACH (schema, t->rules->values[JS_PATTERN_PROPERTIES]) {
        checker *c = t->checker;
        if (!matches(c, js_note_of(c->schema, schema)->pattern, abp_json_name(member)))
            continue;
        covered = true;
        if (passed)
            *passed &= apply(c, schema, member);
    }
    return covered;
}

static bool check_member(const task *t, const abp_json *member)
{
    checker *c = t->checker;
    abp_span name = abp_json_name(member);
    bool passed = true;
    switch (t->keyword) {
    case JS_PROPERTY_NAMES:
        return check_name(t, member);
    case JS_PROPERTIES:
        return apply(c, js_child(c->schema, t->value, name), member);
    case JS_PATTERN_PROPERTIES:
        match_patterns(t, member, &passed);
        return passed;
    case JS_ADDITIONAL_PROPERTIES:
        return js_child(c->schema, t->rules->values[JS_PROPERTIES], name) ||
               match_patterns(t, member, NULL) || apply(c, t->value, member);
    default: {
        const abp_json *needs = js_child(c->schema, t->value, name);
        return abp_json_is(needs, ABP_JSON_ARRAY) ? has_members(c, t->instance, needs)
                                                  : apply(c, needs, t->instance);
    }
    }
}

static bool check_members(const task *t)
{
    bool passed = true;
    ABP_JSON_EACH (member, t->instance) {
        if (!spend(t->checker, 1 + member->name_size))
            return false;
        passed &= check_member(t, member);
    }
    return passed;
}

/* The keywords that are not here are bounds, or are read by one that is. */
static bool (*const checks[JS_RULES])(const task *) = {
    [JS_REF] = check_reference,
    [JS_TYPE] = check_type,
    [JS_CONST] = check_value,
    [JS_ENUM] = check_value,
    [JS_NOT] = check_not,
    [JS_ANY_OF] = check_branches,
    [JS_ONE_OF] = check_branches,
    [JS_ALL_OF] = check_branches,
    [JS_IF] = check_condition,
    [JS_MULTIPLE_OF] = check_multiple,
    [JS_PATTERN] = check_pattern,
    [JS_ITEMS] = check_items,
    [JS_CONTAINS] = check_contains,
    [JS_UNIQUE_ITEMS] = check_unique,
    [JS_REQUIRED] = check_required,
    [JS_PROPERTY_NAMES] = check_members,
    [JS_ADDITIONAL_PROPERTIES] = check_members,
    [JS_DEPENDENCIES] = check_members,
    [JS_PROPERTIES] = check_members,
    [JS_PATTERN_PROPERTIES] = check_members,
};

/* An absent schema accepts everything. */
static bool apply(checker *c, const abp_json *schema, const abp_json *instance)
{
    if (c->depth == JSONSCHEMA_MAX_DEPTH)
        c->gave_up = "could not be checked: the schema's references lead more than 1000 deep";
    if (!spend(c, 4))
        return false;
    if (abp_json_is(schema, ABP_JSON_BOOLEAN))
        return abp_json_is_true(schema) || fail_plainly(c, instance, "is not allowed here");
    const js_rules *rules = schema ? js_note_of(c->schema, schema)->rules : NULL;
    bool passed = true;
    c->depth++;
    for (js_keyword keyword = 0; rules && keyword < (js_keyword)JS_RULES; keyword++) {
        if (!rules->values[keyword] || !(js_keywords[keyword].kinds & (1U << instance->type)))
            continue;
        task t = {c, rules, keyword, rules->values[keyword], instance};
        passed &= spend(c, 1) && (checks[keyword] ? checks[keyword] : check_bound)(&t);
    }
    c->depth--;
    return passed;
}

static jsonschema_error word(abp_arena *arena, const failure *failed)
{
    abp_span quote = failed->quoted ? abp_json_canonical(arena, failed->quoted) : abp_span_of("");
    bool cut = quote.size > LONGEST_QUOTE;
    if (cut)
        quote.size = abp_utf8_valid_size((abp_span){quote.data, LONGEST_QUOTE});
    return (jsonschema_error){failed->value,
                              abp_format(arena, "%s%.*s%s%s", failed->before, (int)quote.size,
                                         quote.data, cut ? "..." : "", failed->after)};
}

jsonschema_verdict jsonschema_check(jsonschema *schema, const abp_json *instance,
                                    jsonschema_report *report)
{
    checker c = {.schema = schema, .budget = JSONSCHEMA_MAX_WORK};
    bool passed = apply(&c, schema->root, instance);
    for (report->count = 0; report->count < c.count; report->count++)
        report->errors[report->count] = word(schema->arena, &c.failures[report->count]);
    if (schema->arena->exhausted)
        c.gave_up = "could not be checked for lack of memory";
    if (!c.gave_up)
        return passed ? JSONSCHEMA_VALID : JSONSCHEMA_INVALID;
    *report = (jsonschema_report){1, {{instance, c.gave_up}}};
    return JSONSCHEMA_UNDECIDED;
}
