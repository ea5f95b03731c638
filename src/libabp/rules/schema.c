#include "rules/schema.h"

#include "rules/keyword.h"
#include "rules/references.h"
#include "json/canonical.h"
#include "json/path.h"

#include <math.h>

enum { MOST_COMPLEXITY = 512, DEPTH_WEIGHT = 4 };

/* Complexity is values + keywords + oneOf branches + 4 × the greatest depth. */
typedef struct meter {
    abp_pass *pass;
    size_t complexity;
    size_t depth;
    abp_buffer references; /* pointers to the $ref members */
} meter;

/* ---- What each keyword's value must be ---- */

static bool is_type_set(const abp_json *names)
{
    unsigned seen = 0;
    ABP_JSON_EACH (name, names) {
        int type = abp_type_of(name);
        if (type < 0 || seen >> type & 1)
            return false;
        seen |= 1U << type;
    }
    return seen != 0;
}

static inline bool is_type(abp_arena *arena, const abp_json *value)
{
    (void)arena;
    return value->type == ABP_JSON_ARRAY ? is_type_set(value) : abp_type_of(value) >= 0;
}

static inline bool is_count(abp_arena *arena, const abp_json *value)
{
    (void)arena;
    if (value->integer && value->data[0] != '-')
        return true;
    double number = abp_json_number(value);
    return number >= 0 && number == floor(number);
}

/* Names that rise, by their first bytes alone, cannot repeat. */
static bool is_name_set(abp_arena *arena, const abp_json *value)
{
    bool rises = true;
    int previous = -1;
    ABP_JSON_EACH (name, value) {
        if (name->type != ABP_JSON_STRING)
            return false;
        int first = name->size ? (unsigned char)name->data[0] : -1;
        rises &= first > previous;
        previous = first;
    }
    return rises || !abp_json_find_repeat(arena, value, NULL);
}

static bool is_branch_list(abp_arena *arena, const abp_json *value)
{
    (void)arena;
    ABP_JSON_EACH (branch, value)
        if (!abp_is_schema(branch))
            return false;
    return value->size > 0;
}

#define COUNT_RULE                                                                                 \
    {                                                                                              \
        ABP_TYPE(NUMBER), is_count, "expected a whole number that is not negative"                 \
    }
#define SCHEMA_REASON "expected a schema: an object, true or false"

static const struct {
    unsigned types;
    bool (*fits)(abp_arena *arena, const abp_json *value);
    const char *reason;
} value_rules[ABP_NO_KEYWORD] = {
    [ABP_KEYWORD_REF] = {ABP_TYPE(STRING), NULL, "expected a string"},
    [ABP_KEYWORD_TYPE] = {ABP_ANY_TYPE, is_type,
                          "expected a type name, or a list of different ones"},
    [ABP_KEYWORD_ENUM] = {ABP_TYPE(ARRAY), NULL, "expected an array"},
    [ABP_KEYWORD_CONST] = {ABP_ANY_TYPE, NULL, NULL},
    [ABP_KEYWORD_MINIMUM] = {ABP_TYPE(NUMBER), NULL, "expected a number"},
    [ABP_KEYWORD_MAXIMUM] = {ABP_TYPE(NUMBER), NULL, "expected a number"},
    [ABP_KEYWORD_MIN_LENGTH] = COUNT_RULE,
    [ABP_KEYWORD_MAX_LENGTH] = COUNT_RULE,
    [ABP_KEYWORD_MIN_ITEMS] = COUNT_RULE,
    [ABP_KEYWORD_MAX_ITEMS] = COUNT_RULE,
    [ABP_KEYWORD_REQUIRED] = {ABP_TYPE(ARRAY), is_name_set,
                              "expected an array of different strings"},
    [ABP_KEYWORD_PROPERTIES] = {ABP_TYPE(OBJECT), NULL, "expected an object of schemas"},
    [ABP_KEYWORD_ITEMS] = {ABP_SCHEMA_TYPES, NULL, SCHEMA_REASON},
    [ABP_KEYWORD_ADDITIONAL_PROPERTIES] = {ABP_SCHEMA_TYPES, NULL, SCHEMA_REASON},
    [ABP_KEYWORD_ONE_OF] = {ABP_TYPE(ARRAY), is_branch_list,
                            "expected an array of one or more schemas"},
    [ABP_KEYWORD_DEFS] = {ABP_TYPE(OBJECT), NULL, "expected an object of schemas"},
};

static bool deny_keyword_value(abp_pass *pass, abp_keyword keyword, const abp_json *value)
{
    return abp_deny_at(pass, ABP_SCHEMA_KEYWORD_VALUE_INVALID, value,
                       value_rules[keyword].reason) ||
           abp_with_choices(pass, keyword == ABP_KEYWORD_TYPE ? abp_type_names : NULL);
}

ABP_HOT bool check_keyword_value(abp_pass *pass, abp_keyword keyword, const abp_json *value)
{
    bool fits = value_rules[keyword].types >> value->type & 1 &&
                (!value_rules[keyword].fits || value_rules[keyword].fits(pass->arena, value));
    return ABP_USUALLY(fits) || deny_keyword_value(pass, keyword, value);
}

/* ---- The metered walk ---- */

ABP_HOT void count_values(meter *m, size_t count, size_t depth)
{
    m->complexity += count;
    if (!ABP_USUALLY(depth <= m->depth)) {
        m->complexity += DEPTH_WEIGHT * (depth - m->depth);
        m->depth = depth;
    }
}

/* Data is counted in one step. Only its depth needs a look inside, and only if it is nested. */
static size_t height_of(const abp_json *value)
{
    size_t most = value->extent > 1;
    if (!ABP_USUALLY(value->extent == abp_json_count(value) + 1)) {
        ABP_JSON_EACH (child, value) {
            size_t height = height_of(child) + 1;
            most = height > most ? height : most;
        }
    }
    return most;
}

ABP_HOT void count_data(meter *m, const abp_json *value, size_t depth)
{
    if (value->type < ABP_JSON_ARRAY)
        count_values(m, 1, depth);
    else
        count_values(m, value->extent, depth + height_of(value));
}

ABP_HOT bool check_meter(const meter *m, const abp_json *place)
{
    return ABP_USUALLY(m->complexity <= MOST_COMPLEXITY) ||
           abp_deny_at(m->pass, ABP_SCHEMA_COMPLEXITY_EXCEEDED, place,
                       "the schema's complexity passes 512 here");
}

ABP_APART static bool walk_reference(meter *m, const abp_json *value)
{
    abp_span text = abp_json_text(value);
    abp_buffer_add(&m->references, &value, sizeof(const abp_json *));
    return (abp_span_starts_with(text, "#") && abp_pointer_is_valid(abp_span_after(text, 1))) ||
           abp_deny_at(m->pass, ABP_SCHEMA_KEYWORD_NOT_ALLOWED, value,
                       "a reference must be # or a #/ pointer into the same schema");
}

static bool walk_keywords(meter *m, const abp_json *schema, size_t depth);

/* The meter is read only where the reference reads it, since that decides which fault is first. */
ABP_HOT bool walk_schema(meter *m, const abp_json *schema, size_t depth)
{
    count_values(m, 1, depth);
    if (schema->type == ABP_JSON_OBJECT)
        return check_meter(m, schema) && walk_keywords(m, schema, depth + 1);
    return schema->type == ABP_JSON_BOOLEAN ||
           abp_deny_at(m->pass,
                       depth > 1 ? ABP_SCHEMA_KEYWORD_VALUE_INVALID : ABP_SCHEMA_INVALID_SHAPE,
                       schema, SCHEMA_REASON);
}

ABP_HOT bool walk_keyword(meter *m, abp_keyword keyword, const abp_json *value, size_t depth)
{
    m->complexity++;
    if (!check_keyword_value(m->pass, keyword, value))
        return false;
    if (keyword == ABP_KEYWORD_REF)
        return walk_reference(m, value);
    if (abp_keyword_holds_schema(keyword))
        return walk_schema(m, value, depth);
    if (!abp_keyword_holds_schemas(keyword)) {
        count_data(m, value, depth);
        return true;
    }
    count_values(m, keyword == ABP_KEYWORD_ONE_OF ? 1 + value->size : 1, depth);
    ABP_JSON_EACH (child, value)
        if (!walk_schema(m, child, depth + 1))
            return false;
    return true;
}

/* Each keyword gets its own copy of walk_keyword(), with its rule folded in. */
#define WALK_IF_SPELT(keyword, spelling)                                                           \
    if (abp_span_is(abp_json_name(member), spelling))                                              \
        return walk_keyword(m, keyword, member, depth);

ABP_HOT bool walk_member(meter *m, const abp_json *member, size_t depth)
{
    ABP_KEYWORDS(WALK_IF_SPELT)
    return abp_deny_at(m->pass, ABP_SCHEMA_KEYWORD_NOT_ALLOWED, member,
                       "the bounded schema dialect has no such keyword") ||
           abp_with_choices(m->pass, abp_keyword_names);
}

static bool walk_keywords(meter *m, const abp_json *schema, size_t depth)
{
    ABP_JSON_EACH (member, schema)
        if (!walk_member(m, member, depth) || !check_meter(m, member))
            return false;
    return true;
}

bool abp_schema_parse(abp_pass *pass, const abp_json *root, abp_schema *schema)
{
    meter m = {.pass = pass, .references.arena = pass->arena};
    *schema = (abp_schema){.root = root};
    if (!walk_schema(&m, root, 1) || pass->arena->exhausted)
        return false;
    size_t count = m.references.size / sizeof(const abp_json *);
    return !count || abp_references_resolve(pass, schema, (const void *)m.references.data, count);
}

bool abp_schema_check(abp_pass *pass, const abp_json *root)
{
    abp_schema schema;
    return abp_schema_parse(pass, root, &schema);
}
