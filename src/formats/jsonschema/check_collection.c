/* The keywords that look into an array or an object. */
#include "formats/jsonschema/checker.h"
#include "json/canonical.h"

enum { FEW_MEMBERS = 32 };

bool js_check_items(const task *t)
{
    bool is_tuple = t->value->type == ABP_JSON_ARRAY;
    const abp_json *rest = is_tuple ? t->rules->values[JS_ADDITIONAL_ITEMS] : t->value;
    const abp_json *next = is_tuple ? abp_json_first(t->value) : abp_json_end(t->value);
    bool passed = true;
    ABP_JSON_EACH (item, t->instance) {
        bool in_tuple = next != abp_json_end(t->value);
        passed &= js_apply(t->checker, in_tuple ? next : rest, item);
        next = in_tuple ? abp_json_next(next) : next;
    }
    return passed;
}

bool js_check_contains(const task *t)
{
    ABP_JSON_EACH (item, t->instance)
        if (passes(t->checker, t->value, item))
            return true;
    return fail_quoting(t, "must have an item that matches ", "");
}

bool js_check_unique(const task *t)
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

bool js_check_required(const task *t)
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
        if (!js_matches(c, js_note_of(c->schema, schema)->pattern, abp_json_name(member)))
            continue;
        covered = true;
        if (passed)
            *passed &= js_apply(c, schema, member);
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
        return js_apply(c, abp_links_child(&c->schema->links, t->value, name), member);
    case JS_PATTERN_PROPERTIES:
        match_patterns(t, member, &passed);
        return passed;
    case JS_ADDITIONAL_PROPERTIES:
        return abp_links_child(&c->schema->links, t->rules->values[JS_PROPERTIES], name) ||
               match_patterns(t, member, NULL) || js_apply(c, t->value, member);
    default: {
        const abp_json *needs = abp_links_child(&c->schema->links, t->value, name);
        return abp_json_is(needs, ABP_JSON_ARRAY) ? has_members(c, t->instance, needs)
                                                  : js_apply(c, needs, t->instance);
    }
    }
}

bool js_check_members(const task *t)
{
    bool passed = true;
    ABP_JSON_EACH (member, t->instance) {
        if (!spend(t->checker, 1 + member->name_size))
            return false;
        passed &= check_member(t, member);
    }
    return passed;
}
