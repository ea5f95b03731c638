/*
 * Two schemas, and values for them: {"old": S, "new": S, "values": V}. Every value in the input is
 * tried, so also the schemas' own limits and constants. None may contradict an answer or a class,
 * and each has a breach just if it is refused.
 */
#include "compare/schema.h"
#include "meaning/find.h"
#include "report/breach.h"
#include "support/harness.h"
#include "support/mutator.h"
#include "json/canonical.h"

FUZZ_MUTATOR(.rule = FUZZ_ANY,
             .parts = {{"old", ABP_RULE_SCHEMA}, {"new", ABP_RULE_SCHEMA}, {"values", FUZZ_ANY}})

enum { STEPS = 400000, MOST_VALUES = 300, GAINED = 1, LOST = 2, WAYS = 4 };

static bool accepts(abp_pass *pass, const abp_schema *schema, const abp_json *value, abp_span text)
{
    abp_breaches breaches;
    bool fits = abp_instance_check(pass, schema, value);
    abp_find_breaches(&(abp_evaluation){pass->arena, schema, .instance = value}, &breaches);
    REQUIRE(fits == (breaches.count == 0));
    if (!fits && text.data) {
        abp_finding finding =
            abp_explain_breach(pass->arena, &(abp_text){.text = text}, schema, breaches.at);
        fuzz_require_finding(&finding);
    }
    return fits;
}

/* Bit 1 for the old schema, and bit 0 for the new. */
static size_t way_of(abp_pass *pass, const abp_schema *both, const abp_json *value, abp_span text)
{
    return 2U * accepts(pass, &both[0], value, text) + accepts(pass, &both[1], value, ABP_NO_SPAN);
}

/* Only a search that has run out may fail to tell, so the validator has confirmed every example. */
static void require_answers(abp_pass *pass, const abp_schema *both, bool *is_taken)
{
    abp_search search = abp_search_new(pass->arena, STEPS);
    for (size_t way = 0; way < WAYS; way++) {
        abp_condition conditions[] = {{&both[0], way / 2}, {&both[1], way % 2}};
        abp_found found = abp_find_value(&search, conditions, ABP_COUNT(conditions));
        REQUIRE(found.answer != ABP_NO_VALUE || !is_taken[way]);
        REQUIRE(found.answer != ABP_CANNOT_TELL || !search.lexicon.work.steps);
        is_taken[way] |= found.answer == ABP_SOME_VALUE;
    }
}

static void require_classes(abp_pass *pass, const abp_schema *both, const bool *is_taken)
{
    static const abp_diff_rule rule = {.more = {ABP_DIFF_WIDENING, "more"},
                                       .less = {ABP_DIFF_NARROWING, "less"}};
    abp_diff diff = {.changes.arena = pass->arena};
    abp_diff_budget budget = abp_diff_budget_new(NULL);
    budget.for_schemas = budget.for_edits = STEPS;
    abp_diff_schemas(&diff, &budget, "", (abp_diff_pair){&rule, both[0].root, both[1].root});
    abp_arena_free(&budget.scratch);
    abp_change_class gravest = ABP_DIFF_CLASS_COUNT;
    ABP_EACH (abp_change, change, &diff.changes) {
        abp_change_class grade = change->judgement.grade;
        gravest = grade < gravest ? grade : gravest;
        REQUIRE(!change->example || way_of(pass, both, change->example, ABP_NO_SPAN) ==
                                        (grade == ABP_DIFF_WIDENING ? GAINED : LOST));
    }
    REQUIRE(gravest <= (is_taken[LOST] ? ABP_DIFF_NARROWING : ABP_DIFF_NEUTRAL));
    REQUIRE(gravest == ABP_DIFF_WIDENING || !is_taken[GAINED]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    abp_pass *pass = fuzz_begin();
    abp_span text = {(const char *)data, size};
    const abp_json *root = fuzz_parse(pass, text);
    const abp_json *before = abp_json_get(root, "old");
    const abp_json *after = abp_json_get(root, "new");
    abp_schema both[2];
    if (!before || !after || !abp_schema_parse(pass, before, &both[0]) ||
        !abp_schema_parse(pass, after, &both[1]))
        return 0;
    bool is_taken[WAYS] = {false};
    for (size_t i = 0; i < root->extent && i < MOST_VALUES; i++)
        is_taken[way_of(pass, both, root + root->extent - 1 - i, i < 8 ? text : ABP_NO_SPAN)] =
            true;
    require_answers(pass, both, is_taken);
    if (!abp_json_equal(pass->arena, before, after))
        require_classes(pass, both, is_taken);
    return 0;
}
