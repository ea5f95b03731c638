/* The short way may say yes only where the search does. */
#include "meaning/find.h"
#include "meaning/plain.h"
#include "support/sample.h"
#include "support/schemas.h"
#include "support/table.h"
#include "json/edit.h"

static const char *answer(const char *pair)
{
    const abp_json *both = abp_json_normalize(test_arena(), test_json(pair));
    return abp_is_plainly_within(abp_json_item(both, 0), abp_json_item(both, 1)) ? "yes" : "ask";
}

Test(plain, takes_each_keyword_at_least_as_strictly)
{
    const test_row rows[] = {
        {"[{'type':'integer'},{'type':['null','number']}]", "yes"},
        {"[{'type':'number'},{'type':'integer'}]", "ask"},
        {"[{'minimum':1,'maxItems':2},{'minimum':0.5,'maxItems':2}]", "yes"},
        {"[{'minLength':1},{'minLength':2}]", "ask"},
        {"[{'maximum':3},{'maximum':2}]", "ask"},
        {"[{'required':['a','b']},{'required':['b']}]", "yes"},
        {"[{'required':['a']},{'required':['a','b']}]", "ask"},
        {"[{'enum':[1]},{'enum':['a',1]}]", "yes"},
        {"[{'enum':['1',1]},{'enum':[1]}]", "ask"},
        {"[{'items':{'maximum':1}},{'items':{'maximum':1}}]", "yes"},
        {"[{'properties':{'a':true}},{'properties':{'a':{'maximum':1}}}]", "ask"},
        {"[{'properties':{}},{'properties':{'a':true,'b':false}}]", "ask"},
        {"[{'properties':{'a':true},'additionalProperties':false},{'additionalProperties':false}]",
         "ask"},
    };
    test_rows(answer, rows, ABP_COUNT(rows));
}

/* The short way knows no reference, choice or closed object, which most drawn schemas have. */
static const abp_json *plain_part(const abp_json *schema)
{
    static const char *const others[] = {"$ref", "oneOf", "const", "additionalProperties"};
    for (size_t i = 0; i < ABP_COUNT(others) && schema->type == ABP_JSON_OBJECT; i++)
        schema = abp_json_set(test_arena(), schema, schema, abp_span_of(others[i]), ABP_NO_SPAN);
    if (schema->type == ABP_JSON_OBJECT && !abp_span_contains(test_bytes(schema), "$ref"))
        schema = abp_json_set(test_arena(), schema, schema, abp_span_of("$defs"), ABP_NO_SPAN);
    return schema;
}

Test(plain, never_contradicts_the_search)
{
    abp_arena arena;
    size_t shown = 0;
    abp_arena_init(&arena, NULL);
    for (int round = 0; round < 4000; round++) {
        const abp_json *drawn = plain_part(test_random_schema());
        abp_schema outer = test_schema(abp_json_normalize(test_arena(), drawn));
        abp_schema inner = test_schema(abp_json_normalize(test_arena(), test_edited_schema(drawn)));
        if (!abp_is_plainly_within(inner.root, outer.root))
            continue;
        abp_arena_reset(&arena);
        abp_search search = abp_search_new(&arena, ABP_STEPS_FOR_A_PAIR);
        if (abp_find_value(&search, (abp_condition[]){{&inner, true}, {&outer, false}}, 2).answer !=
            ABP_NO_VALUE)
            cr_assert_fail("%s in %s", test_text(test_bytes(inner.root)),
                           test_text(test_bytes(outer.root)));
        shown += abp_json_count(outer.root) > 0 && inner.root->length != outer.root->length;
    }
    abp_arena_free(&arena);
    cr_expect_gt(shown, 100);
}
