/* The keywords that look at one value as a whole: type, equality, bounds and pattern. */
#include "base/utf8.h"
#include "formats/jsonschema/checker.h"
#include "json/canonical.h"

#include <math.h>

bool js_matches(checker *c, js_pattern *pattern, abp_span text)
{
    js_match match = c->gave_up ? JS_NO_MATCH : js_pattern_search(pattern, text, &c->budget);
    if (match == JS_OVER_BUDGET)
        c->gave_up = "could not be checked: a pattern reached the match limit";
    if (match == JS_UNSUPPORTED)
        c->gave_up = "could not be checked: PCRE2 cannot run a pattern as JavaScript does, for its "
                     "size, a lookbehind of no fixed length, a backreference or a \\p";
    return spend(c, 0) && match == JS_MATCH;
}

/* Numbers are kept as text, so reading one costs by its length. */
static double number_of(checker *c, const abp_json *value)
{
    spend(c, value->length);
    return abp_json_number(value);
}

bool js_check_type(const task *t)
{
    unsigned types = t->rules->types;
    if (!types || types & (1U << t->instance->type))
        return true;
    double number = t->instance->type == ABP_JSON_NUMBER ? number_of(t->checker, t->instance) : NAN;
    return (types & JS_INTEGER && number == floor(number)) ||
           fail_quoting(t, "must be of type ", "");
}

bool js_check_value(const task *t)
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

bool js_check_bound(const task *t)
{
    const struct bound *bound = &bounds[t->keyword];
    double measure = t->instance->size;
    if (t->instance->type == ABP_JSON_NUMBER)
        measure = number_of(t->checker, t->instance);
    else if (t->instance->type == ABP_JSON_STRING && spend(t->checker, t->instance->size))
        measure = (double)abp_utf8_count(abp_json_text(t->instance));
    double limit = number_of(t->checker, t->value);
    return (measure == limit ? !bound->exclusive : measure * bound->side < limit * bound->side) ||
           fail_quoting(t, bound->before, bound->after);
}

/* Ajv compares the quotient with parseInt() of it, which misreads the exponent form of 1e21. */
bool js_check_multiple(const task *t)
{
    double divisor = number_of(t->checker, t->value);
    double quotient = divisor == 0 ? 0.5 : number_of(t->checker, t->instance) / divisor;
    return (quotient == floor(quotient) && fabs(quotient) < 1e21) ||
           fail_quoting(t, "must be a multiple of ", "");
}

bool js_check_pattern(const task *t)
{
    return js_matches(t->checker, t->rules->pattern, abp_json_text(t->instance)) ||
           fail_quoting(t, "must match the pattern ", "");
}
