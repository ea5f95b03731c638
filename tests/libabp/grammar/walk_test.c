/* What a binding changes. The passes themselves are tested through the artifacts. */
#include "grammar/walk.h"
#include "support/table.h"

static bool refuse(abp_pass *pass, const abp_json *value)
{
    return abp_deny_at(pass, ABP_UNKNOWN_BOUND, value, "refused");
}

static const char *bound(abp_rule_id rule, abp_binding binding, const char *cost)
{
    abp_bindings bindings = {0};
    bindings[rule] = &binding;
    return test_outcome(abp_walk(test_pass(), bindings, ABP_RULE_COST, test_json(cost)));
}

Test(walk, takes_members_in_any_order)
{
    test_same(bound(ABP_RULE_COST, (abp_binding){0}, "{'currency':'EUR','amount':1}"), "ok",
              "cost");
}

Test(walk, moves_a_check_to_the_pass_that_its_binding_names)
{
    static const struct {
        abp_rule_id rule;
        abp_binding binding;
        const char *cost;
        const char *outcome;
    } rows[] = {
        {ABP_RULE_COST, {0}, "{'amount':0,'currency':1}", "invalid_type ['currency']"},
        {ABP_RULE_COST,
         {.in_turn = true},
         "{'amount':0,'currency':1}",
         "invalid_constraint ['amount']"},
        {ABP_RULE_COST, {.one_subject = true}, "{'amount':0,'currency':1}", "invalid_type"},
        {ABP_RULE_CURRENCY,
         {.early = true},
         "{'amount':0,'currency':1}",
         "invalid_constraint ['amount']"},
        {ABP_RULE_CURRENCY,
         {.value_code = ABP_UNKNOWN_BOUND},
         "{'amount':1,'currency':''}",
         "unknown_bound ['currency']"},
        {ABP_RULE_POSITIVE,
         {.value = refuse},
         "{'amount':1,'currency':''}",
         "unknown_bound ['amount']"},
        {ABP_RULE_POSITIVE,
         {.after = refuse},
         "{'amount':1,'currency':''}",
         "invalid_constraint ['currency']"},
        {ABP_RULE_POSITIVE,
         {.instead = refuse},
         "{'amount':'','currency':'EUR'}",
         "unknown_bound ['amount']"},
    };
    for (size_t i = 0; i < ABP_COUNT(rows); i++)
        test_same(bound(rows[i].rule, rows[i].binding, rows[i].cost), rows[i].outcome,
                  rows[i].cost);
}

Test(rule, ranks_an_ordered_enumeration_lowest_first)
{
    cr_expect_eq(abp_rule_rank(ABP_RULE_CLASSIFICATION, abp_span_of("public")), 0);
    cr_expect_eq(abp_rule_rank(ABP_RULE_CLASSIFICATION, abp_span_of("restricted")), 3);
    cr_expect_eq(abp_rule_rank(ABP_RULE_CLASSIFICATION, abp_span_of("publi")), -1);
    cr_expect_eq(abp_rule_rank(ABP_RULE_CLASSIFICATION, ABP_NO_SPAN), -1);
}
