/* What one schema accepts and another does not. The answers follow from JSON Schema 2020-12. */
#include "meaning/find.h"
#include "support/sample.h"
#include "support/schemas.h"
#include "support/table.h"

enum { ROUNDS = 1000, VALUES = 600 };

static abp_found find(const abp_schema *a, bool in_a, const abp_schema *b, bool in_b, size_t steps)
{
    static abp_arena arena;
    if (!arena.allocator.allocate)
        abp_arena_init(&arena, NULL);
    abp_arena_reset(&arena);
    abp_search search = abp_search_new(&arena, steps);
    return abp_find_value(&search, (abp_condition[]){{a, in_a}, {b, in_b}}, 2);
}

static const char *text_of(const abp_json *value)
{
    return test_text(test_bytes(value));
}

static const char *only_in(const abp_schema *a, const abp_schema *b)
{
    static const char *const words[] = {"cannot tell", "some", "none"};
    abp_found found = find(a, true, b, false, ABP_STEPS_FOR_A_PAIR);
    return found.example ? text_of(found.example) : words[found.answer];
}

/* For two schemas in a list: a value that only the first accepts, and one for only the second. */
static const char *differences(const char *pair)
{
    const abp_json *both = test_json(pair);
    abp_schema a = test_schema(abp_json_item(both, 0));
    abp_schema b = test_schema(abp_json_item(both, 1));
    const char *first = only_in(&a, &b);
    return test_format("%s %s", first, only_in(&b, &a));
}

#define ROWS(...)                                                                                  \
    do {                                                                                           \
        const test_row rows[] = {__VA_ARGS__};                                                     \
        test_rows(differences, rows, ABP_COUNT(rows));                                             \
    } while (0)

#define INTEGER "'type':'integer',"
#define NUMBER "'type':'number',"

Test(find, numbers_are_all_the_doubles)
{
    ROWS(
        {"[{" INTEGER "'maximum':50000},{" INTEGER "'maximum':5000000}]", "none 50001"},
        {"[{" INTEGER "'maximum':5},{" INTEGER "'maximum':5.5}]", "none none"},
        {"[{" NUMBER "'maximum':5},{" NUMBER "'maximum':5.5}]", "none 5.5"},
        {"[{'type':'integer'},{'type':'number'}]", "none 0.5"},
        {"[{" INTEGER "'minimum':1,'maximum':3},{'enum':[3,1.0,2,2]}]", "none none"},
        {"[{" INTEGER "'minimum':-3,'maximum':-1},{'enum':[-3,-1]}]", "-2 none"},
        {"[{" INTEGER "'minimum':0.1,'maximum':0.9},false]", "none none"},
        {"[{" NUMBER "'minimum':0,'maximum':5e-324},{'enum':[-0,5e-324]}]", "none none"},
        {"[{" NUMBER "'minimum':0,'maximum':1e-323},{'enum':[0,1e-323]}]", "5e-324 none"},
        {"[{" NUMBER "'minimum':4503599627370496},{" INTEGER "'minimum':4503599627370496}]",
         "none none"},
        {"[{" NUMBER "'maximum':-4503599627370495},{" INTEGER "'maximum':-4503599627370495}]",
         "-4503599627370495.5 none"},
        {"[{'maximum':1e21},true]", "none 1.0000000000000001e+21"},
        {"[{'maximum':1.7976931348623157e308,'minimum':-1.7976931348623157e308},{}]", "none none"});
}

Test(find, strings_are_counted_in_code_points)
{
    ROWS({"[{'maxLength':3},{'maxLength':4}]", "none 'aaaa'"},
         {"[{'type':'string','maxLength':0},{'const':''}]", "none none"},
         {"[{'type':'string','maxLength':1},{'enum':['','a','b']}]", "'c' none"},
         {"[{'const':'\U0001F600'},{'enum':['\U0001F600','ab'],'maxLength':1}]", "none none"},
         {"[{'type':'boolean'},{'enum':[true,false]}]", "none none"},
         {"[{'const':true},{'const':'true'}]", "true 'true'"}, {"[{'enum':[]},false]", "none none"},
         {"[{'maxLength':4093},{'maxLength':1e300}]", "none some"});
}

Test(find, an_array_may_need_several_kinds_of_item)
{
    ROWS({"[{'maxItems':2},{'maxItems':9}]", "none [0,0,0]"},
         {"[{'items':false},{'maxItems':0}]", "none none"},
         {"[{'type':'array','minItems':1,'items':false},false]", "none none"},
         {"[{'type':'array','minItems':1,'items':{'enum':[1,2]}},"
          " {'oneOf':[{'const':[],'minItems':1},{'type':'array','minItems':1,'items':{'const':1}},"
          "           {'type':'array','minItems':1,'items':{'const':2}}]}]",
          "[1,2] none"},
         {"[{'type':'array','maxItems':1,'items':{'enum':[1,2]}},{'enum':[[],[1],[2]]}]",
          "none none"},
         {"[{'type':'array','minItems':2,'maxItems':2,'items':{'enum':[1,2]}},"
          " {'enum':[[1,1],[1,2],[2,2]]}]",
          "[2,1] none"},
         {"[{'minItems':1e15},{'minItems':1e16}]", "some none"});
}

#define CLOSED "'type':'object','additionalProperties':false,"

Test(find, an_object_is_open_unless_it_is_closed)
{
    ROWS(
        {"[{'required':['a','b']},{'required':['b']}]", "none {'b':0}"},
        {"[{'properties':{'a':{'type':'null'}}},{}]", "none {'a':0}"},
        {"[{" CLOSED "'properties':{'extra':{}}},{'type':'object'}]", "none {'extra2':0}"},
        {"[{" CLOSED "'required':['a']},false]", "none none"},
        {"[{" CLOSED "'properties':{'a':{'const':[]}}},{'enum':[{},{'a':[]}]}]", "none none"},
        {"[{'additionalProperties':{'type':'null'}},{'properties':{'a':{'type':'null'}},"
         "'additionalProperties':{'const':null}}]",
         "none none"},
        {"[{'additionalProperties':false,'$ref':'#/$defs/a','$defs':{'a':{'properties':{'a':{}}}}},"
         " {'additionalProperties':false,'properties':{'a':{}}}]",
         "none {'a':0}"});
}

Test(find, one_of_means_exactly_one)
{
    ROWS({"[{'oneOf':[{'type':'integer'},{" INTEGER "'minimum':5}]},{" INTEGER "'maximum':4}]",
          "none none"},
         {"[{'oneOf':[{'type':'null'},{'type':'null'}]},false]", "none none"},
         {"[{'oneOf':[true,{'oneOf':[true,{'maxLength':1}]}]},{'maxLength':1}]", "none none"},
         {"[{'oneOf':[{'required':['a']},{'required':['b']}]},{'type':'object','required':['a']}]",
          "{'b':0} {'a':0,'b':0}"});
}

static const char *reversed_branches(const char *branch, size_t count)
{
    const abp_json *all = test_json(test_list("[]", branch, count));
    abp_buffer out = {.arena = test_arena()};
    for (size_t i = count; i-- > 0;)
        abp_buffer_printf(&out, "%s%s", text_of(abp_json_item(all, i)), i ? "," : "");
    return test_format("[{'oneOf':%s},{'oneOf':[%s]}]", text_of(all), abp_buffer_text(&out));
}

Test(find, the_unions_that_people_write_are_decided_at_any_size)
{
    ROWS({reversed_branches("{'required':['p@']}", 90), "none none"},
         {reversed_branches("{'required':['z'],'properties':{'a':{'properties':{'p@':false}},"
                            "'z':{'const':@}}}",
                            28),
          "none none"},
         {reversed_branches(
              "{'required':['z'],'properties':{'a':{'properties':{'p@':false}},"
              "'z':{'type':'object','required':['t'],'properties':{'t':{'const':@}}}}}",
              18),
          "none none"},
         {reversed_branches("{'required':['p@'],'properties':{'p@':{'type':'string'}}}", 40),
          "none none"});
}

Test(find, a_search_that_runs_out_says_so_or_is_right)
{
    abp_schema a = test_schema(test_json("{'properties':{'a':{'items':{'enum':[1,'b',[{}]]}}}}"));
    abp_schema b = test_schema(test_json("{'properties':{'a':{'items':{'enum':[1,'b']}}}}"));
    size_t steps = 0;
    for (; find(&b, true, &a, false, steps).answer == ABP_CANNOT_TELL; steps += 7)
        if (find(&a, true, &b, false, steps).answer == ABP_NO_VALUE)
            cr_assert_fail("a wrong yes with %zu steps", steps);
    cr_assert_gt(steps, 1000);
    cr_assert_eq(find(&b, true, &a, false, steps).answer, ABP_NO_VALUE);
    cr_assert_eq(find(&a, true, &b, false, steps).answer, ABP_SOME_VALUE);
}

/* Returns how many of the four ways to meet two schemas no value takes. */
static size_t check_pair(const abp_schema *a, const abp_schema *b, const abp_json *const *values)
{
    const abp_json *seen[4] = {0};
    for (size_t i = 0; i < VALUES; i++)
        seen[2 * test_accepts(a, values[i]) + test_accepts(b, values[i])] = values[i];
    size_t empty = 0;
    for (size_t way = 0; way < ABP_COUNT(seen); way++) {
        abp_found found = find(a, way / 2, b, way % 2, ABP_STEPS_FOR_A_PAIR);
        empty += found.answer == ABP_NO_VALUE;
        if (found.answer == ABP_NO_VALUE ? seen[way] != NULL : !found.example)
            cr_assert_fail("way %zu has answer %d for %s and %s, and the value %s", way,
                           found.answer, text_of(a->root), text_of(b->root),
                           seen[way] ? text_of(seen[way]) : "is unknown");
    }
    return empty;
}

Test(find, decides_random_pairs_and_no_value_contradicts_it)
{
    const abp_json *values[VALUES];
    for (size_t i = 0; i < VALUES; i++)
        values[i] = test_random_value();
    size_t empty = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        abp_arena before = *test_arena();
        abp_schema a = test_schema(test_random_schema());
        abp_schema b = test_schema(round % 4 ? test_edited_schema(a.root) : test_random_schema());
        empty += check_pair(&a, &b, values);
        abp_arena_rewind(test_arena(), &before);
    }
    cr_assert(empty > ROUNDS && empty < 3 * (size_t)ROUNDS, "%zu", empty);
}
