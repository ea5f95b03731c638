#include "formats/dhall/evaluate.h"

#include "base/buffer.h"

static abp_span nest(const char *before, const char *core, const char *after, size_t times)
{
    abp_buffer out = {.arena = test_arena()};
    for (size_t i = 0; i < times; i++)
        abp_buffer_add_text(&out, before);
    abp_buffer_add_text(&out, core);
    for (size_t i = 0; i < times; i++)
        abp_buffer_add_text(&out, after);
    return abp_buffer_span(&out);
}

Test(dhall_limits, deep_nesting_is_refused_before_the_stack_ends)
{
    static const char *const forms[][3] = {
        {"(", "1", ")"},
        {"[", "1", "]"},
        {"{ a = ", "1", "}"},
        {"\"${", "\"\"", "}\""},
        {"\\(x : Bool) -> ", "x", ""},
        {"", "1", " + 1"},
        {"", "{=}", ".a"},
        {"", "{=}", " with a = 1"},
        {"", "missing", " ? missing"},
        {"https://a/b using ", "x", ""},
        {"", "Natural/even", " 1"},
    };
    for (size_t i = 0; i < ABP_COUNT(forms); i++) {
        const char *got = test_dhall(NULL, nest(forms[i][0], forms[i][1], forms[i][2], 20000));
        cr_expect(strstr(got, "nest deeper than the limit"), "form %zu gives %s", i, got);
    }
    cr_expect(strstr(test_dhall(NULL, nest("(", "1", ")", 700)), "limit 1:667"));
    cr_expect_str_eq(test_dhall(NULL, nest("(", "1", ")", 500)), "1");
    cr_expect(strstr(test_dhall(NULL, nest("[", "1", "]", 300)), "the value nests deeper"));
}

Test(dhall_limits, a_run_of_bindings_is_no_depth)
{
    abp_span bindings = nest("let x = x + 1 ", "in x", "", 5000);
    const char *source = abp_format(test_arena(), "let x = 0 %s", test_text(bindings));
    cr_expect_str_eq(test_dhall(NULL, abp_span_of(source)), "5000");
}

Test(dhall_limits, growing_a_list_one_item_at_a_time_takes_linear_memory)
{
    dhall_budget budget = dhall_default_budget;
    budget.memory = 16 << 20;
    const char *source = "List/length Bool (Natural/fold 10000 (List Bool) "
                         "(\\(l : List Bool) -> [ True ] # l # [ False ]) [ True ])";
    cr_expect_str_eq(test_dhall(&(dhall_options){.budget = &budget}, abp_span_of(source)), "20001");
}

Test(dhall_limits, endless_work_ends_in_a_refusal)
{
    static const dhall_sample samples[] = {
        {"Natural/fold 99999999999999999999999 Bool (\\(b : Bool) -> b) True", "more steps than"},
        {"Natural/fold 64 Text (\\(t : Text) -> t ++ t) \"a\"", "more than the limit of 8 MiB"},
        {"Natural/fold 64 Natural (\\(n : Natural) -> n * n) 2", "the limit of 32768 bits"},
        {"let t = Natural/fold 16 Text (\\(t : Text) -> t ++ t) \"a\" in [ t, t ]", "size limit"},
    };
    for (size_t i = 0; i < ABP_COUNT(samples); i++) {
        dhall_budget budget = {.bytes = 100000, .steps = 200000, .memory = 8 << 20};
        const char *got =
            test_dhall(&(dhall_options){.budget = &budget}, abp_span_of(samples[i].source));
        cr_expect(strstr(got, samples[i].expected) && strstr(got, "limit ") == got, "%s", got);
    }
    cr_expect(strstr(test_dhall(NULL, nest("9", "", "", 40000)), "32768 bits"));
}

Test(dhall_limits, a_time_has_few_decimals)
{
    cr_expect(strstr(test_dhall(NULL, nest("", "00:00:00.", "0", 101)), "more decimals than"));
    cr_expect_eq(strlen(test_dhall(NULL, nest("", "00:00:00.", "0", 100))), 111);
}

Test(dhall_limits, evaluations_that_share_a_budget_pay_for_memory_in_steps)
{
    abp_span source =
        abp_span_of("let t = Natural/fold 20 Text (\\(t : Text) -> t ++ t) \"a\" in 1");
    dhall_budget budget = dhall_default_budget;
    budget.steps = 50000;
    cr_expect_str_eq(test_dhall(&(dhall_options){.budget = &budget}, source), "1");
    cr_expect(strstr(test_dhall(&(dhall_options){.budget = &budget}, source), "more steps than"));
}

Test(dhall_limits, running_out_of_memory_anywhere_gives_no_other_verdict)
{
    const char *source = "let f = \\(t : Text) -> { a = ''\n  ${t}'', n = Natural/show (2 * 3) } "
                         "in toMap ((f \"x\") with b = Double/show 1e9) ? 1";
    for (size_t memory = 0;; memory += 64) {
        dhall_budget budget = dhall_default_budget;
        budget.memory = memory;
        const char *got = test_dhall(&(dhall_options){.budget = &budget}, abp_span_of(source));
        if (!strstr(got, "MiB")) {
            cr_expect_str_eq(got, "{'a':'x','b':'1.0e9','n':'6'}");
            break;
        }
    }
}
