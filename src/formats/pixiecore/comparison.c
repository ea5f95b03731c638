#include "formats/pixiecore/comparison.h"

#include "formats/pixiecore/text.h"
#include "json/canonical.h"
#include "json/path.h"

#include <math.h>

typedef struct comparer {
    pixiecore_job *job;
    const pixiecore_source *dataset;
    const pixiecore_source *response;
    const abp_json *policy;
} comparer;

typedef bool comparison(const comparer *c, const abp_json *actual, const abp_json *expected);

static const char *shown(const comparer *c, const abp_json *value)
{
    return abp_excerpt(c->job->arena, pixiecore_json(c->job->arena, value));
}

/* ---- The modes ---- */

static bool are_equal(const comparer *c, const abp_json *actual, const abp_json *expected);

static bool have_equal_members(const comparer *c, const abp_json *actual, const abp_json *expected)
{
    abp_arena *arena = c->job->arena;
    abp_index given = abp_json_index(arena, actual);
    abp_index wanted = abp_json_index(arena, expected);
    ABP_JSON_EACH (member, expected) {
        const abp_json *partner = abp_json_lookup(&given, abp_json_name(member));
        if (!partner)
            return pixiecore_refuse(c->job, c->response, actual, "lacks the expected member %s",
                                    abp_excerpt(arena, abp_json_name(member)));
        if (!are_equal(c, partner, member))
            return false;
    }
    ABP_JSON_EACH (member, actual)
        if (!abp_json_lookup(&wanted, abp_json_name(member)))
            return pixiecore_refuse(c->job, c->response, member, "is not expected");
    return true;
}

/* It names the first difference. The depth is that of the dataset, which YAML limits. */
static bool are_equal(const comparer *c, const abp_json *actual, const abp_json *expected)
{
    if (actual->type == ABP_JSON_OBJECT && expected->type == ABP_JSON_OBJECT)
        return have_equal_members(c, actual, expected);
    if (actual->type != ABP_JSON_ARRAY || expected->type != ABP_JSON_ARRAY)
        return abp_json_equal(c->job->arena, actual, expected) ||
               pixiecore_refuse(c->job, c->response, actual, "is %s, but %s is expected",
                                shown(c, actual), shown(c, expected));
    if (abp_json_count(actual) != abp_json_count(expected))
        return pixiecore_refuse(c->job, c->response, actual, "has %zu items, but %zu are expected",
                                abp_json_count(actual), abp_json_count(expected));
    const abp_json *partner = abp_json_first(actual);
    ABP_JSON_EACH (item, expected) {
        if (!are_equal(c, partner, item))
            return false;
        partner = abp_json_next(partner);
    }
    return true;
}

/* An item of `list` that equals none of `others`, or NULL. */
static const abp_json *find_stranger(abp_arena *arena, const abp_json *list, const abp_json *others)
{
    abp_index known = abp_index_new(arena, abp_json_count(others));
    ABP_JSON_EACH (item, others)
        abp_index_add(&known, abp_json_canonical(arena, item), item);
    ABP_JSON_EACH (item, abp_index_sort(&known) ? list : NULL)
        if (!abp_index_find(&known, abp_json_canonical(arena, item)))
            return item;
    return NULL;
}

static bool both_are(const comparer *c, const abp_json *actual, const abp_json *expected,
                     abp_json_type type, const char *noun)
{
    bool is_dataset = expected->type != type;
    return (!is_dataset && actual->type == type) ||
           pixiecore_refuse(c->job, is_dataset ? c->dataset : c->response,
                            is_dataset ? expected : actual, "must be %s for this comparison", noun);
}

static bool are_one_set(const comparer *c, const abp_json *actual, const abp_json *expected)
{
    if (!both_are(c, actual, expected, ABP_JSON_ARRAY, "a list"))
        return false;
    const abp_json *item = find_stranger(c->job->arena, expected, actual);
    if (item)
        return pixiecore_refuse(c->job, c->response, actual, "lacks the expected item %s",
                                shown(c, item));
    item = find_stranger(c->job->arena, actual, expected);
    return !item || pixiecore_refuse(c->job, c->response, item, "is %s, which is not expected",
                                     shown(c, item));
}

static bool are_near(const comparer *c, const abp_json *actual, const abp_json *expected)
{
    if (!both_are(c, actual, expected, ABP_JSON_NUMBER, "a number"))
        return false;
    double target = abp_json_number(expected);
    double room =
        fmax(abp_json_number(abp_json_get(c->policy, "absolute_tolerance")),
             fabs(target) * abp_json_number(abp_json_get(c->policy, "relative_tolerance")));
    return fabs(abp_json_number(actual) - target) <= room ||
           pixiecore_refuse(c->job, c->response, actual,
                            "is %s, which is more than %g from the expected %s", shown(c, actual),
                            room, shown(c, expected));
}

/* ---- Where they apply ---- */

/* Its stand-in would pass for the number or the object that it is written as. */
static const abp_json *find_beyond_json(const abp_json *value)
{
    for (const abp_json *node = value; node < value + value->extent; node++)
        if (yaml_timestamp(node).data ||
            (node->type == ABP_JSON_NUMBER && !yaml_is_finite_number(node)))
            return node;
    return NULL;
}

static bool compare_at(const comparer *c, comparison *compare, const abp_json *output,
                       abp_span pointer)
{
    const abp_json *root = c->response->document.root;
    const abp_json *actual = abp_json_at_pointer(root, pointer);
    const abp_json *expected = abp_json_at_pointer(output, pointer);
    if (!actual || !expected)
        return pixiecore_refuse(c->job, expected ? c->response : c->dataset,
                                expected ? root : output, "has nothing at %s",
                                abp_excerpt(c->job->arena, pointer));
    const abp_json *odd = find_beyond_json(expected);
    return odd ? pixiecore_refuse(c->job, c->dataset, odd, "is a value that no JSON can equal")
               : compare(c, actual, expected);
}

bool pixiecore_compare(pixiecore_job *job, const pixiecore_source *dataset, const abp_json *item,
                       const pixiecore_source *response)
{
    static const struct {
        const char *mode;
        comparison *compare;
    } modes[] = {{"exact", are_equal},
                 {"fields", are_equal},
                 {"set", are_one_set},
                 {"numeric_tolerance", are_near}};
    const comparer c = {job, dataset, response, abp_json_get(item, "comparison")};
    const abp_json *output = abp_json_get(item, "expected_output");
    const abp_json *pointers = abp_json_get(c.policy, "pointers");
    const abp_json *pointer = abp_json_get(c.policy, "pointer");
    bool passes = true;
    for (size_t i = 0; i < ABP_COUNT(modes); i++) {
        if (!abp_json_text_is(abp_json_get(c.policy, "mode"), modes[i].mode))
            continue;
        ABP_JSON_EACH (each, pointers)
            passes &= compare_at(&c, modes[i].compare, output, abp_json_text(each));
        if (!pointers)
            passes = compare_at(&c, modes[i].compare, output,
                                pointer ? abp_json_text(pointer) : abp_span_of(""));
    }
    return passes && !job->arena->exhausted;
}
