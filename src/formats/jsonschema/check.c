/* Applying a compiled schema to an instance: the walk, and the keywords that join schemas. */
#include "base/utf8.h"
#include "formats/jsonschema/checker.h"
#include "json/canonical.h"

enum { LONGEST_QUOTE = 200 };

static bool check_reference(const task *t)
{
    if (t->rules->target)
        return js_apply(t->checker, t->rules->target, t->instance);
    jsonschema_error error;
    return spend_on(t->checker, t->instance) &&
           (js_has_shape(t->checker->schema->arena, t->instance, t->rules->target_shape, &error) ||
            fail_plainly(t->checker, error.value, error.message));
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
        passed += js_apply(c, branch, t->instance);
        if (c->gave_up || (passed && t->keyword == JS_ANY_OF))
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
    return js_apply(t->checker, t->rules->values[branch], t->instance);
}

/* The keywords that are not here are bounds, or are read by one that is. */
static bool (*const checks[JS_RULES])(const task *) = {
    [JS_REF] = check_reference,
    [JS_TYPE] = js_check_type,
    [JS_CONST] = js_check_value,
    [JS_ENUM] = js_check_value,
    [JS_NOT] = check_not,
    [JS_ANY_OF] = check_branches,
    [JS_ONE_OF] = check_branches,
    [JS_ALL_OF] = check_branches,
    [JS_IF] = check_condition,
    [JS_MULTIPLE_OF] = js_check_multiple,
    [JS_PATTERN] = js_check_pattern,
    [JS_ITEMS] = js_check_items,
    [JS_CONTAINS] = js_check_contains,
    [JS_UNIQUE_ITEMS] = js_check_unique,
    [JS_REQUIRED] = js_check_required,
    [JS_PROPERTY_NAMES] = js_check_members,
    [JS_ADDITIONAL_PROPERTIES] = js_check_members,
    [JS_DEPENDENCIES] = js_check_members,
    [JS_PROPERTIES] = js_check_members,
    [JS_PATTERN_PROPERTIES] = js_check_members,
};

bool js_apply(checker *c, const abp_json *schema, const abp_json *instance)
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
        passed &= spend(c, 1) && (checks[keyword] ? checks[keyword] : js_check_bound)(&t);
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
    return (jsonschema_error){.value = failed->value,
                              .message =
                                  abp_format(arena, "%s%.*s%s%s", failed->before, (int)quote.size,
                                             quote.data, cut ? "..." : "", failed->after)};
}

jsonschema_verdict jsonschema_check(jsonschema *schema, const abp_json *instance,
                                    jsonschema_report *report)
{
    checker c = {.schema = schema, .budget = JSONSCHEMA_MAX_WORK};
    bool passed = js_apply(&c, schema->root, instance);
    for (report->count = 0; report->count < c.count; report->count++)
        report->errors[report->count] = word(schema->arena, &c.failures[report->count]);
    if (schema->arena->exhausted)
        c.gave_up = "could not be checked for lack of memory";
    if (!c.gave_up)
        return passed ? JSONSCHEMA_VALID : JSONSCHEMA_INVALID;
    *report = (jsonschema_report){1, {{instance, c.gave_up, .undecided = true}}};
    return JSONSCHEMA_UNDECIDED;
}
