/* Policies, on the example: payments.refund moves money with approval, and orders.read needs none.
 */
#include "demand/policy/policy.h"
#include "libabp/verify/common.h"
#include "support/schemas.h"

#include <fnmatch.h>

TestSuite(policy, .init = api_start, .fini = api_stop);

#define REFUND "/capability_requirements/1"
#define READ "/capability_requirements/0"

static const char *load(const char *members)
{
    return api_load(abp_verifier_load_policy, test_format("{'rules':[{'name':'r',%s}]}", members));
}

/* Takes a rule's members, and after any | edits of the example. Gives the place of each breach. */
static const char *breaches(const char *input)
{
    abp_span edits = abp_span_of(input);
    api_start();
    test_same(load(test_text(abp_span_split(&edits, '|'))), "ok", input);
    if (strcmp(api_rules(api_release(edits.data ? edits.data : "", "")), "valid") == 0)
        return "";
    const char *places = "";
    const abp_finding *found;
    for (size_t i = 0; (found = abp_result_finding(api_result, i)) != NULL; i++) {
        cr_expect(found->name && strcmp(found->name, "r") == 0 && found->place.column > 1, "%s",
                  input);
        places = test_format("%s%s%s", places, i ? " " : "", found->pointer);
    }
    return places;
}

#define ROWS(judge, ...)                                                                           \
    do {                                                                                           \
        const test_row rows[] = {__VA_ARGS__};                                                     \
        test_rows(judge, rows, ABP_COUNT(rows));                                                   \
    } while (0)

#define DENY(selector) "'deny':true," selector

Test(policy, selects_what_matches_every_list)
{
    ROWS(breaches, {DENY("'capabilities':{}"), READ " " REFUND},
         {DENY("'capabilities':{'impact_class':['money','secret']}"), REFUND},
         {DENY("'capabilities':{'impact_class':['ordinary']}"), READ},
         {DENY("'capabilities':{'operation_kind':['read'],'impact_class':['money']}"), ""},
         {DENY("'capabilities':{'classification_ceiling':['internal','restricted']}"), ""},
         {DENY("'capabilities':{'operation_family':['x','*.re*d']}"), READ " " REFUND},
         {DENY("'capabilities':{'operation_family':['payments']}"), ""},
         {DENY("'effects':{'logical_operation':['issue_*']}"), "/effect_intents/0"},
         {DENY("'effects':{'operation_kind':['read']}"), ""},
         {DENY("'blueprints':['com.example/*']"), "/blueprint_id"},
         {DENY("'blueprints':['com.example/refund']"), ""},
         {DENY("'blueprints':['*'],'except':['*-desk']"), ""},
         {DENY("'except':['org.*']"), "/blueprint_id"});
}

Test(policy, a_capability_for_every_tool_is_selected_by_any_name)
{
#define ANY_TOOL                                                                                   \
    DENY("'capabilities':{'operation_family':['shell.*']}|")                                       \
    "/evaluation_assertions=[];" READ "/operation_family='pixiecore.any-tool'"
    ROWS(breaches, {ANY_TOOL, ""},
         {ANY_TOOL ";/extensions/optional={'local.abp/source':{'format':'pixiecore'}}", READ});
}

#define EACH(requirement) "'capabilities':{},'require':{" requirement "}"

Test(policy, a_guard_is_a_least_and_a_label_a_most)
{
    ROWS(breaches, {EACH("'approval_trait':'human_required'"), READ "/approval_trait"},
         {EACH("'approval_trait':'separated_human_required'"),
          READ "/approval_trait " REFUND "/approval_trait"},
         {EACH("'authority_trait':'local_policy'"), ""},
         {EACH("'authority_trait':'local_policy'") "|" REFUND "/authority_trait='none'",
          REFUND "/authority_trait"},
         {EACH("'impact_class':'money'"), ""},
         {EACH("'impact_class':'ordinary'"), REFUND "/impact_class"},
         {EACH("'classification_ceiling':'restricted'"), ""},
         {EACH("'classification_ceiling':'internal'") "|" READ "/classification_ceiling='public'",
          REFUND "/classification_ceiling"},
         {EACH("'operation_family':['orders.*']"), REFUND "/operation_family"});
}

#define EFFECTS "'effects':{},'require':{'approval_trait':'human_required'}|"

Test(policy, an_effect_has_the_weakest_approval_of_its_impact_class)
{
    ROWS(breaches, {EFFECTS, ""}, {EFFECTS READ "/impact_class='money'", "/effect_intents/0"},
         {EFFECTS REFUND "/impact_class='secret'", "/effect_intents/0"},
         {"'effects':{},'require':{'logical_operation':['a'],'impact_class':'ordinary'}",
          "/effect_intents/0/impact_class /effect_intents/0/logical_operation"});
}

Test(policy, the_blueprint_has_ceilings_triggers_and_one_highest_classification)
{
    ROWS(breaches, {"'require':{'ceilings':{'max_depth':3,'max_cost':{'USD':1,'EUR':250000}}}", ""},
         {"'require':{'ceilings':{'max_cost':{'EUR':249999}}}", "/ceilings/max_cost"},
         {"'require':{'ceilings':{'max_cost':{'USD':999999999}}}", "/ceilings/max_cost"},
         {"'require':{'triggers':['schedule']}", "/triggers/0 /triggers/1"},
         {"'require':{'triggers':['delegated','manual']}", ""},
         {"'require':{'classification_ceiling':'confidential'}", ""},
         {"'require':{'classification_ceiling':'confidential'}|/output_ports/0/"
          "classification_ceiling='restricted'",
          "/output_ports/0/classification_ceiling"});
    ABP_JSON_EACH (ceiling, abp_json_get(test_draft(), "ceilings")) {
        const char *name = test_text(abp_json_name(ceiling));
        if (ceiling->type == ABP_JSON_NUMBER)
            test_same(breaches(test_format(
                          "'require':{'ceilings':{'%s':500000}}|/ceilings/%s=500001", name, name)),
                      test_format("/ceilings/%s", name), name);
    }
}

#define WITHIN(schema)                                                                             \
    "'capabilities':{'impact_class':['money']},'require':{'argument_schema':" schema "}|"
#define CENTS(limits) WITHIN("{'properties':{'cents':{" limits "}}}")
#define ARGUMENTS REFUND "/argument_schema"

Test(policy, arguments_must_be_shown_to_lie_within_the_schema)
{
    ROWS(breaches, {CENTS("'maximum':5.0e4"), ""}, {CENTS("'maximum':49999"), ARGUMENTS},
         {CENTS("'maximum':10") ARGUMENTS "/properties/cents={'enum':[1,10]}", ""},
         {CENTS("'enum':[ 2.0, {'b':1, 'a':1} ]") ARGUMENTS
          "/properties/cents={'const':{'a':1,'b':1}}",
          ""},
         {CENTS("'maximum':10") ARGUMENTS "=true", ARGUMENTS}, {WITHIN("false"), ARGUMENTS},
         {WITHIN("false") ARGUMENTS "=false", ""},
         {CENTS("'maxLength':5000") ARGUMENTS "/properties/cents={'type':'string'}", ARGUMENTS});
    const char *hard =
        test_format("{'oneOf':%s}", test_list("[]", "{'items':{'required':['k@']}}", 40));
    test_same(breaches(test_format(WITHIN("%s") ARGUMENTS "=%s", hard, hard)), "", "the same");
    test_same(breaches(test_format(WITHIN("%s") ARGUMENTS "={'oneOf':%s}", hard,
                                   test_list("[]", "{'items':{'required':['k@','z']}}", 40))),
              ARGUMENTS, "too hard");
}

Test(policy, every_rule_of_every_file_is_told_with_its_name_and_reason)
{
    test_same(load(EACH("'approval_trait':'human_required'") ",'why':'Rule 7\\n'"), "ok", "first");
    abp_verifier *copy = abp_verifier_copy(api_verifier);
    api_load(abp_verifier_load_policy, "{'$schema':'x','rules':[{'name':'a b','deny':true}]}");
    cr_expect_str_eq(api_rules(api_example("")), "policy policy");
    cr_expect_str_eq(
        abp_result_finding(api_result, 0)->message,
        "rule r (Rule 7\\u000a): the capability orders.read has approval_trait none, and "
        "needs at least human_required");
    cr_expect_str_eq(abp_result_finding(api_result, 1)->message,
                     "rule \"a b\": the blueprint is denied");
    cr_expect_eq(abp_explain(copy, ABP_BLUEPRINT, BYTES(api_example("")), api_result), ABP_UNMET);
    cr_expect_null(abp_result_finding(api_result, 1));
    cr_expect_eq(abp_verify(copy, ABP_DEPLOYMENT, "{}", 2, api_result), ABP_BAD_ARGUMENT);
    abp_verifier_free(copy);
}

/* The place of the refusal, within the rule. */
static const char *refusal(const char *members)
{
    return strcmp(load(members), "ok") == 0
               ? "ok"
               : abp_verifier_finding(api_verifier)->pointer + strlen("/rules/0");
}

Test(policy, a_rule_that_is_misspelt_empty_or_contradictory_is_refused)
{
    ROWS(refusal, {"'why':''", ""}, {"'deny':false", "/deny"},
         {DENY("'require':{'triggers':['manual']}"), "/deny"}, {"'require':{}", "/require"},
         {"'require':{'ceilings':{}}", "/require/ceilings"},
         {"'require':{'ceilings':{'max_cost':{}}}", "/require/ceilings/max_cost"},
         {"'require':{'ceilings':{'max_cost':{'eur':1}}}", "/require/ceilings/max_cost/eur"},
         {"'require':{'approval_trait':'none'}", "/require/approval_trait"},
         {EACH("'triggers':['manual']"), "/require/triggers"},
         {EACH("'logical_operation':['a']"), "/require/logical_operation"},
         {EACH("'authority_trait':'none'") ",'effects':{}", "/require/authority_trait"},
         {"'effects':{},'require':{'classification_ceiling':'public'}",
          "/require/classification_ceiling"},
         {EACH("'argument_schema':{'properties':{}}"), "/require/argument_schema"},
         {EACH("'argument_schema':{'pattern':'a'}"), "/require/argument_schema/pattern"},
         {DENY("'capabilities':{'impact_class':[]}"), "/capabilities/impact_class"},
         {DENY("'capabilities':{'operation_family':['']}"), "/capabilities/operation_family/0"},
         {DENY("'blueprints':['com.example']"), "/blueprints/0"},
         {DENY("'except':['Com.example/*']"), "/except/0"}, {DENY("'except':['*/*']"), "/except"},
         {DENY("'blueprints':['a/b*','c/d'],'except':['a/*','*d']"), "/except"},
         {"'deny':true},{'name':'r','deny':true", "/name"});
    cr_expect_str_eq(api_rules(api_example("")), "valid", "nothing of them is kept");
}

static const char *random_word(const char *letters)
{
    abp_buffer word = {.arena = test_arena()};
    for (size_t size = test_below(8); size > 0; size--)
        abp_buffer_add_char(&word, letters[test_below(strlen(letters))]);
    return abp_buffer_text(&word);
}

Test(policy, a_pattern_matches_as_in_posix)
{
    size_t matches = 0;
    for (int i = 0; i < 20000; i++) {
        const char *pattern = random_word("ab/**");
        const char *name = random_word("aab/");
        abp_patterns one = abp_patterns_of(test_arena(), test_json(test_format("['%s']", pattern)));
        bool is_match = abp_matches_any(&one, abp_span_of(name));
        if (is_match != (fnmatch(pattern, name, 0) == 0))
            cr_assert_fail("%s on %s", pattern, name);
        matches += is_match;
    }
    cr_expect_gt(matches, 1000);
}

Test(policy, the_words_of_each_trait_fit_its_bits)
{
    for (abp_trait_id id = 0; id < ABP_TRAIT_COUNT; id++)
        cr_expect_leq(abp_rules[abp_trait_table[id].words].field_count, ABP_BITS_FOR_A_TRAIT);
}
