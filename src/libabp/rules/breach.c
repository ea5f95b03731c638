#include "rules/breach.h"

enum { STEPS_FOR_A_VISIT = 96 };

typedef struct inquiry {
    abp_evaluation *e;
    abp_breaches *found;
    size_t repeats; /* references can lead to one breach by more ways than could be counted */
} inquiry;

static void inquire(inquiry *q, const abp_json *schema, const abp_json *value);

static void note(inquiry *q, abp_breach breach)
{
    abp_breaches *found = q->found;
    for (size_t i = 0; i < found->count; i++) {
        if (found->at[i].limit == breach.limit && found->at[i].value == breach.value) {
            found->has_more |= ++q->repeats > ABP_MOST_BREACHES;
            return;
        }
    }
    if (found->count < ABP_MOST_BREACHES)
        found->at[found->count++] = breach;
    else
        found->has_more = true;
}

const abp_json *abp_keyword_in(const abp_json *schema, abp_keyword keyword)
{
    return abp_json_get(schema, abp_keyword_names[keyword]);
}

const abp_json *abp_target_of(const abp_schema *whole, const abp_json *schema)
{
    const abp_json *reference = abp_keyword_in(schema, ABP_KEYWORD_REF);
    return reference ? abp_schema_target(whole, reference) : NULL;
}

/* ---- Branches ---- */

const abp_json *abp_keyword_through(const abp_schema *whole, const abp_json *schema,
                                    abp_keyword keyword)
{
    while (schema && !abp_keyword_in(schema, keyword))
        schema = abp_target_of(whole, schema);
    return abp_keyword_in(schema, keyword);
}

const abp_json *abp_tag_of(const abp_schema *whole, const abp_json *property)
{
    const abp_json *listed = abp_keyword_through(whole, property, ABP_KEYWORD_ENUM);
    return abp_json_count(listed) == 1 ? listed
                                       : abp_keyword_through(whole, property, ABP_KEYWORD_CONST);
}

/* Whether a branch is for this type of value, lists it if it lists any, and has its tag. */
static bool is_meant(inquiry *q, const abp_json *branch, const abp_json *value)
{
    const abp_schema *whole = q->e->schema;
    for (abp_keyword keyword = ABP_KEYWORD_TYPE; keyword <= ABP_KEYWORD_CONST; keyword++)
        if (!abp_keyword_accepts(q->e, abp_keyword_through(whole, branch, keyword), value))
            return false;
    ABP_JSON_EACH (property, abp_keyword_through(whole, branch, ABP_KEYWORD_PROPERTIES)) {
        const abp_json *member = abp_json_find(value, abp_json_name(property));
        if (member && !abp_keyword_accepts(q->e, abp_tag_of(whole, property), member))
            return false;
    }
    return true;
}

/* Where a value was plainly meant for one branch, what that one lacks says most. */
static void inquire_of_branches(inquiry *q, const abp_json *schema, const abp_json *value)
{
    const abp_json *branches = abp_keyword_in(schema, ABP_KEYWORD_ONE_OF);
    size_t fitting = 0;
    ABP_JSON_EACH (branch, branches)
        fitting += abp_schema_accepts(q->e, branch, value);
    if (!branches || fitting == 1)
        return;
    const abp_json *meant = NULL;
    size_t candidates = 0;
    ABP_JSON_EACH (branch, fitting ? NULL : branches) {
        if (is_meant(q, branch, value)) {
            meant = branch;
            candidates++;
        }
    }
    if (candidates == 1)
        inquire(q, meant, value);
    else
        note(q, (abp_breach){ABP_KEYWORD_ONE_OF, schema, branches, value, fitting});
}

/* ---- A schema ---- */

static void inquire_of_members(inquiry *q, const abp_json *schema, const abp_json *object)
{
    const abp_json *properties = abp_keyword_in(schema, ABP_KEYWORD_PROPERTIES);
    const abp_json *others = abp_keyword_in(schema, ABP_KEYWORD_ADDITIONAL_PROPERTIES);
    bool is_closed = abp_json_is(others, ABP_JSON_BOOLEAN) && !abp_json_is_true(others);
    ABP_JSON_EACH (name, abp_keyword_in(schema, ABP_KEYWORD_REQUIRED))
        if (!abp_json_find(object, abp_json_text(name)))
            note(q, (abp_breach){ABP_KEYWORD_REQUIRED, schema, name, object, 0});
    ABP_JSON_EACH (member, object) {
        const abp_json *property = abp_json_find(properties, abp_json_name(member));
        if (!property && is_closed)
            note(q, (abp_breach){ABP_KEYWORD_ADDITIONAL_PROPERTIES, schema, others, member, 0});
        else
            inquire(q, property ? property : others, member);
    }
}

/* Of a value that has the wrong type, nothing else is worth saying. */
static void inquire(inquiry *q, const abp_json *schema, const abp_json *value)
{
    if (!schema || abp_json_is_true(schema) || q->found->has_more || q->e->arena->exhausted ||
        abp_evaluation_is_spent(q->e))
        return;
    q->e->steps += q->e->most_steps
                       ? STEPS_FOR_A_VISIT +
                             (value->type == ABP_JSON_OBJECT ? value->size * schema->extent : 0)
                       : 0;
    if (schema->type == ABP_JSON_BOOLEAN)
        note(q, (abp_breach){ABP_NO_KEYWORD, schema, schema, value, 0});
    for (abp_keyword keyword = ABP_KEYWORD_TYPE; keyword < ABP_KEYWORD_REQUIRED; keyword++) {
        if (abp_keyword_accepts(q->e, abp_keyword_in(schema, keyword), value))
            continue;
        note(q, (abp_breach){keyword, schema, abp_keyword_in(schema, keyword), value, 0});
        if (keyword == ABP_KEYWORD_TYPE)
            return;
    }
    const abp_json *target = abp_target_of(q->e->schema, schema);
    if (target && !abp_schema_accepts(q->e, target, value))
        inquire(q, target, value);
    inquire_of_branches(q, schema, value);
    if (value->type == ABP_JSON_OBJECT)
        inquire_of_members(q, schema, value);
    const abp_json *items = abp_keyword_in(schema, ABP_KEYWORD_ITEMS);
    ABP_JSON_EACH (item, items && value->type == ABP_JSON_ARRAY ? value : NULL)
        inquire(q, items, item);
}

void abp_find_breaches(abp_evaluation *e, abp_breaches *found)
{
    abp_arena before = *e->arena;
    found->count = 0;
    found->has_more = false;
    if (abp_evaluation_begin(e, true))
        inquire(&(inquiry){e, found, 0}, e->schema->root, e->instance);
    abp_arena_rewind(e->arena, &before);
}
