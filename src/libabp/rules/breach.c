#include "rules/breach.h"

typedef struct inquiry {
    abp_evaluation e;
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

static const abp_json *keyword_in(const abp_json *schema, abp_keyword keyword)
{
    return abp_json_get(schema, abp_keyword_names[keyword]);
}

static const abp_json *target_of(const inquiry *q, const abp_json *schema)
{
    const abp_json *reference = keyword_in(schema, ABP_KEYWORD_REF);
    return reference ? abp_schema_target(q->e.schema, reference) : NULL;
}

/* ---- Branches ---- */

static bool has_other_tag(inquiry *q, const abp_json *schema, const abp_json *value)
{
    ABP_JSON_EACH (property, keyword_in(schema, ABP_KEYWORD_PROPERTIES)) {
        const abp_json *tag = keyword_in(property, ABP_KEYWORD_CONST);
        if (!tag && abp_json_count(keyword_in(property, ABP_KEYWORD_ENUM)) == 1)
            tag = keyword_in(property, ABP_KEYWORD_ENUM);
        const abp_json *member = tag ? abp_json_find(value, abp_json_name(property)) : NULL;
        if (member && !abp_keyword_accepts(&q->e, tag, member))
            return true;
    }
    return false;
}

/* Whether a branch is for this type of value, and for its tag if it has one. */
static bool is_meant(inquiry *q, const abp_json *branch, const abp_json *value)
{
    for (; branch; branch = target_of(q, branch))
        if (!abp_keyword_accepts(&q->e, keyword_in(branch, ABP_KEYWORD_TYPE), value) ||
            !abp_keyword_accepts(&q->e, keyword_in(branch, ABP_KEYWORD_CONST), value) ||
            has_other_tag(q, branch, value))
            return false;
    return true;
}

/* Where a value was plainly meant for one branch, what that one lacks says most. */
static void inquire_of_branches(inquiry *q, const abp_json *schema, const abp_json *value)
{
    const abp_json *branches = keyword_in(schema, ABP_KEYWORD_ONE_OF);
    size_t fitting = 0;
    ABP_JSON_EACH (branch, branches)
        fitting += abp_schema_accepts(&q->e, branch, value);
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
    const abp_json *properties = keyword_in(schema, ABP_KEYWORD_PROPERTIES);
    const abp_json *others = keyword_in(schema, ABP_KEYWORD_ADDITIONAL_PROPERTIES);
    bool is_closed = abp_json_is(others, ABP_JSON_BOOLEAN) && !abp_json_is_true(others);
    ABP_JSON_EACH (name, keyword_in(schema, ABP_KEYWORD_REQUIRED))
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
    if (!schema || abp_json_is_true(schema) || q->found->has_more || q->e.arena->exhausted)
        return;
    if (schema->type == ABP_JSON_BOOLEAN)
        note(q, (abp_breach){ABP_NO_KEYWORD, schema, schema, value, 0});
    for (abp_keyword keyword = ABP_KEYWORD_TYPE; keyword < ABP_KEYWORD_REQUIRED; keyword++) {
        if (abp_keyword_accepts(&q->e, keyword_in(schema, keyword), value))
            continue;
        note(q, (abp_breach){keyword, schema, keyword_in(schema, keyword), value, 0});
        if (keyword == ABP_KEYWORD_TYPE)
            return;
    }
    const abp_json *target = target_of(q, schema);
    if (target && !abp_schema_accepts(&q->e, target, value))
        inquire(q, target, value);
    inquire_of_branches(q, schema, value);
    if (value->type == ABP_JSON_OBJECT)
        inquire_of_members(q, schema, value);
    const abp_json *items = keyword_in(schema, ABP_KEYWORD_ITEMS);
    ABP_JSON_EACH (item, items && value->type == ABP_JSON_ARRAY ? value : NULL)
        inquire(q, items, item);
}

void abp_find_breaches(abp_arena *arena, const abp_schema *schema, const abp_json *instance,
                       abp_breaches *found)
{
    inquiry q = {.e = {.arena = arena, .schema = schema, .instance = instance}, .found = found};
    abp_arena before = *arena;
    found->count = 0;
    found->has_more = false;
    if (abp_evaluation_begin(&q.e))
        inquire(&q, schema->root, instance);
    abp_arena_rewind(arena, &before);
}
