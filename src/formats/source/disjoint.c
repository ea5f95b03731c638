#include "formats/source/disjoint.h"

#include "json/canonical.h"

/* Both are part of mapping 1. They bound the work, which is quadratic in each. */
enum { MOST_BRANCHES = 64, MOST_NODES = 512 };

typedef struct scope {
    abp_arena *arena;
    const abp_json *definitions;
} scope;

/* A schema that is only a reference is its target. References have no cycle. */
static const abp_json *resolve(const scope *s, const abp_json *schema)
{
    while (abp_json_count(schema) == 1 && abp_json_get(schema, "$ref"))
        schema = abp_json_find(s->definitions,
                               abp_span_after(abp_json_text(abp_json_get(schema, "$ref")),
                                              strlen(SOURCE_DEFINITIONS)));
    return schema;
}

/* The values that a schema lists lie side by side, from the one returned up to `*end`. */
static const abp_json *listed(const abp_json *schema, const abp_json **end)
{
    const abp_json *only = abp_json_get(schema, "const");
    const abp_json *choices = abp_json_get(schema, "enum");
    *end = abp_json_end(only ? only : choices);
    return only ? only : abp_json_first(choices);
}

static unsigned possible_types(const abp_json *schema)
{
    if (abp_json_is(schema, ABP_JSON_BOOLEAN) && !abp_json_is_true(schema))
        return 0;
    const abp_json *end;
    const abp_json *value = listed(schema, &end);
    unsigned types = value ? 0 : ABP_ANY_TYPE;
    for (; value && value != end; value = abp_json_next(value))
        types |= abp_types_like(value);
    return types & abp_types_named(abp_json_get(schema, "type"));
}

static bool list_other_values(const scope *s, const abp_json *a, const abp_json *b)
{
    const abp_json *a_end;
    const abp_json *b_end;
    const abp_json *a_first = listed(a, &a_end);
    const abp_json *b_first = listed(b, &b_end);
    if (!a_first || !b_first)
        return false;
    for (const abp_json *one = a_first; one != a_end; one = abp_json_next(one))
        for (const abp_json *other = b_first; other != b_end; other = abp_json_next(other))
            if (abp_json_equal(s->arena, one, other))
                return false;
    return true;
}

static bool differ_plainly(const scope *s, const abp_json *a, const abp_json *b)
{
    return !(possible_types(a) & possible_types(b)) || list_other_values(s, a, b);
}

/* Whether `a` requires a property, for which the two schemas allow no value in common. */
static bool differ_by_tag(const scope *s, const abp_json *a, const abp_json *b)
{
    ABP_JSON_EACH (name, abp_json_get(a, "required")) {
        const abp_json *own = abp_json_find(abp_json_get(a, "properties"), abp_json_text(name));
        const abp_json *other = abp_json_find(abp_json_get(b, "properties"), abp_json_text(name));
        if (differ_plainly(s, resolve(s, own), resolve(s, other)))
            return true;
    }
    return false;
}

static bool differ(const scope *s, const abp_json *a, const abp_json *b)
{
    return differ_plainly(s, a, b) ||
           ((possible_types(a) & possible_types(b)) == ABP_TYPE(OBJECT) &&
            (differ_by_tag(s, a, b) || differ_by_tag(s, b, a)));
}

bool source_are_disjoint(abp_arena *arena, const abp_json *branches, const abp_json *definitions)
{
    if (!branches || !definitions || branches->size > MOST_BRANCHES ||
        branches->extent + definitions->extent > MOST_NODES)
        return false;
    scope s = {arena, definitions};
    ABP_JSON_EACH (branch, branches)
        for (const abp_json *earlier = branches + 1; earlier != branch;
             earlier = abp_json_next(earlier))
            if (!differ(&s, resolve(&s, earlier), resolve(&s, branch)))
                return false;
    return true;
}
