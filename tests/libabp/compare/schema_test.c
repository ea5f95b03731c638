/* Which edit of a schema gets which class and example. */
#include "compare/schema.h"
#include "support/sample.h"
#include "support/schemas.h"
#include "support/table.h"
#include "json/canonical.h"

enum { ROUNDS = 300, VALUES = 300 };

static abp_diff_budget budget;

static void start(void)
{
    abp_allocator in_arena = abp_arena_allocator(test_arena());
    budget = abp_diff_budget_new(&in_arena);
}

TestSuite(schema_diff, .init = start);

static abp_diff compare(const abp_json *before, const abp_json *after)
{
    static const abp_diff_rule rule = {.more = {ABP_DIFF_WIDENING, "more"},
                                       .less = {ABP_DIFF_NARROWING, "less"}};
    abp_diff diff = {.changes.arena = test_arena()};
    abp_diff_schemas(&diff, &budget, "s", (abp_diff_pair){&rule, before, after});
    return diff;
}

static abp_diff compare_pair(const char *pair)
{
    const abp_json *both = test_json(pair);
    return compare(abp_json_item(both, 0), abp_json_item(both, 1));
}

/* For each change: its class and place, and any example with the limit that refuses it. */
static const char *changes(const char *pair)
{
    abp_diff diff = compare_pair(pair);
    abp_buffer out = {.arena = test_arena()};
    ABP_EACH (abp_change, change, &diff.changes) {
        abp_buffer_printf(&out, "%s%c %s", out.size ? "; " : "", "WRN-"[change->judgement.grade],
                          change -> place);
        if (change->example)
            abp_buffer_printf(&out, " %s by %s", test_text(test_bytes(change->example)),
                              change->refuser_place);
    }
    return abp_buffer_text(&out);
}

static const char *reason(const char *pair)
{
    abp_diff diff = compare_pair(pair);
    return abp_diff_at(&diff, 0)->judgement.reason;
}

Test(schema_diff, each_edit_has_its_own_class_and_example)
{
    static const test_row rows[] = {
        {"[{'maximum':5,'maxItems':1,'maxLength':2,'required':['a','b']},"
         " {'maximum':6,'maxItems':2,'maxLength':1,'required':['b','a']}]",
         "W s.maximum 6 by maximum; W s.maxItems [0,0] by maxItems; "
         "N s.maxLength 'aa' by maxLength; - s.required"},
        {"[{'additionalProperties':false,'properties':{}},"
         " {'additionalProperties':false,'properties':{'a':{},'b':{}}}]",
         "W s.properties.a {'a':0} by additionalProperties; "
         "W s.properties.b {'b':0} by additionalProperties"},
        {"[{'type':'integer','const':1,'enum':[1]},{'type':'integer'}]",
         "- s.const; W s.enum 0 by enum"},
        {"[{'oneOf':[{'type':'null'},{'type':'string','maxLength':0}]},"
         " {'oneOf':[{'type':'null'},{'type':'string'}]}]",
         "W s.oneOf[1].maxLength 'a' by oneOf[1].maxLength"},
        {"[{'items':{'$ref':'#/$defs/a'},'$defs':{'a':{'maximum':1}}},"
         " {'$defs':{'b':{'maximum':2}},'items':{'$ref':'#/$defs/b'}}]",
         "- s.'$defs'.b; W s.'$defs'.a [2] by '$defs'.a.maximum; "
         "W s.items.'$ref' [2] by '$defs'.a.maximum"},
        {"[{'oneOf':[{'type':'null'},{'const':1}]},{'oneOf':[{'const':1},{'type':'null'}]}]",
         "- s"},
        {"[false,{}]", "W s 0 by "},
    };
    test_rows(changes, rows, ABP_COUNT(rows));
}

static const char *many_edits(size_t count)
{
    return test_format("[{'properties':%s},{'properties':{}}]",
                       test_list("{}", "'p@':false", count));
}

Test(schema_diff, too_many_edits_are_one_change)
{
    abp_diff diff = compare_pair(many_edits(32));
    cr_expect_eq(abp_diff_count(&diff), 32);
    cr_expect(strncmp(changes(many_edits(33)), "W s {\"p", 7) == 0);
}

Test(schema_diff, says_why_there_is_no_example_or_no_value)
{
    cr_expect(strstr(reason("[{'maxLength':5000},{}]"), "too large to confirm"));
    cr_expect(strstr(reason("[{'const':1},{'const':2}]"), "also refuses"));
    cr_expect(strstr(reason("[{'const':1},{'const':1,'type':'null'}]"), "now accepts no value"));
    cr_expect(strstr(reason("[false,{'enum':[]}]"), "neither"));
}

Test(schema_diff, what_is_given_up_widens_and_leaves_steps_for_a_plain_pair)
{
    const char *branches = test_list("[]", "{'items':{'oneOf':[true,{'const':@}]}}", 30);
    const char *hard =
        test_format("[{'oneOf':%s},{'oneOf':%s,'minItems':0,'maxLength':1e9}]", branches, branches);
    budget.for_schemas = 100000;
    cr_expect_str_eq(changes(hard), "W s");
    cr_expect(strstr(reason(hard), "too intricate"));
    cr_expect_eq(budget.for_schemas, 0);
    budget.for_edits = 0;
    cr_expect_str_eq(changes("[{'maximum':2},{'maximum':1,'minItems':0}]"), "N s 2 by maximum");
}

Test(schema_diff, an_example_that_costs_too_much_to_confirm_is_left_out)
{
    const char *pair = test_format("[{'items':false},{'type':'array','minItems':1900,'items':"
                                   "{'oneOf':[{'maximum':0},%s{'minimum':1}]}}]",
                                   test_repeat("{'minimum':1},", 100));
    cr_expect(strstr(changes(pair), " [0,0,0,"));
    budget.for_schemas = 500000;
    cr_expect_str_eq(changes(pair), "W s");
}

static void check_changes(const abp_schema *a, const abp_schema *b, const abp_json *const *values)
{
    abp_diff diff = compare(a->root, b->root);
    size_t counts[ABP_DIFF_CLASS_COUNT] = {0};
    bool is_right = true;
    ABP_EACH (abp_change, change, &diff.changes) {
        bool widens = change->judgement.grade == ABP_DIFF_WIDENING;
        counts[change->judgement.grade]++;
        if (change->judgement.grade != ABP_DIFF_NEUTRAL)
            is_right &= change->example && test_accepts(a, change->example) != widens &&
                        test_accepts(b, change->example) == widens;
    }
    for (size_t i = 0; i < VALUES && !counts[ABP_DIFF_WIDENING]; i++)
        if (test_accepts(a, values[i]) != test_accepts(b, values[i]))
            is_right &= counts[ABP_DIFF_NARROWING] && test_accepts(a, values[i]);
    if (!is_right || !abp_diff_count(&diff))
        cr_assert_fail("from %s to %s", test_text(test_bytes(a->root)),
                       test_text(test_bytes(b->root)));
}

Test(schema_diff, every_value_that_changes_sides_has_an_edit_of_its_class)
{
    const abp_json *values[VALUES];
    for (size_t i = 0; i < VALUES; i++)
        values[i] = test_random_value();
    size_t compared = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        abp_schema a = test_schema(test_random_schema());
        abp_schema b = test_schema(test_edited_schema(test_edited_schema(a.root)));
        budget.for_schemas = budget.for_edits = SIZE_MAX;
        if (abp_json_equal(test_arena(), a.root, b.root))
            continue;
        check_changes(&a, &b, values);
        compared++;
    }
    cr_assert_gt(compared, ROUNDS / 2);
}
