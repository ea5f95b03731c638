#include "reconcile/bounds.h"
#include "support/import.h"
#include "json/write.h"

#define DENIED "protected_bound_clamp_denied "
#define MARKERS "/classification_ceiling/markers"

/* Three equal sources, as the members b, d and h, with `edits`. */
static bool intersect(const char *edits, bool acknowledge, abp_intersection *meet)
{
    const char *set = test_at(test_host(""), "/host_bounds");
    const abp_json *sources =
        test_edits(test_json(test_format("{'b':%s,'d':%s,'h':%s}", set, set, set)), edits);
    const char *const names[] = {"b", "d", "h"};
    *meet = (abp_intersection){.acknowledge = acknowledge};
    for (size_t i = 0; i < ABP_SOURCE_COUNT; i++)
        if (!abp_bound_set_read(test_pass(), abp_json_get(sources, names[i]), &meet->sources[i]))
            return false;
    return abp_intersect(test_pass(), meet);
}

static const char *verdict(const char *edits)
{
    abp_intersection meet;
    return test_outcome(intersect(edits, false, &meet));
}

/* Each clamp, acknowledged: its value, the credited source, and the initials of all that narrow. */
static const char *clamps(const char *edits)
{
    abp_intersection meet;
    abp_buffer out = {.arena = test_arena()};
    cr_assert(intersect(edits, true, &meet), "%s", edits);
    for (size_t i = 0; i < ABP_BOUND_COUNT; i++) {
        if (!abp_is_clamped(&meet, i))
            continue;
        abp_buffer_printf(&out, "%s:", abp_bound_name(i));
        abp_put_bound(&out, i, &meet.effective.of[i]);
        abp_buffer_printf(&out, " %s %s%s", abp_source_names[abp_clamp_source(&meet, i)],
                          abp_narrows(&meet, i, ABP_SOURCE_DEPLOYMENT) ? "d" : "",
                          abp_narrows(&meet, i, ABP_SOURCE_HOST) ? "h" : "");
    }
    return abp_buffer_text(&out);
}

Test(bounds, are_those_of_a_deployment_in_alphabetical_order)
{
    cr_assert_eq(abp_rules[ABP_RULE_BOUND_SET].field_count, ABP_BOUND_COUNT);
    for (size_t i = 0; i < ABP_BOUND_COUNT; i++) {
        cr_expect_str_eq(abp_bound_name(i), abp_rules[ABP_RULE_HOST_BOUNDS].words[i]);
        cr_expect(i == 0 || strcmp(abp_bound_name(i - 1), abp_bound_name(i)) < 0);
    }
}

Test(bounds, meet_at_the_narrowest_and_credit_the_host_with_a_tie)
{
    const test_row rows[] = {
        {"", ""},
        {"/b/max_depth=1", ""},
        {"/d/max_depth=2;/h/max_depth=3", "max_depth:2 deployment d"},
        {"/d/max_depth=3;/h/max_depth=2", "max_depth:2 host h"},
        {"/d/max_depth=2;/h/max_depth=2", "max_depth:2 host dh"},
        {"/h/max_cost/amount=7", "max_cost:{'amount':7,'currency':'EUR'} host h"},
        {"/d/disclosure_ceiling='summary'", "disclosure_ceiling:'summary' deployment d"},
    };
    test_rows(clamps, rows, ABP_COUNT(rows));
}

Test(bounds, obligations_meet_at_the_strictest_and_markers_unite)
{
    const test_row rows[] = {
        {"/b/effect_impact_ceiling='secret'", ""},
        {"/h/effect_impact_ceiling='money'", "effect_impact_ceiling:'money' host h"},
        {"/h/approval_trait='human_required'", "approval_trait:'human_required' host h"},
        {"/h/authority_trait='none'", ""},
        {"/b" MARKERS "=['phi','phi']", ""},
        {"/d" MARKERS "=['phi'];/h" MARKERS "=['pci']",
         "classification_ceiling:{'markers':['pci','phi'],'ordinal':'restricted'} host dh"},
        {"/d/classification_ceiling/ordinal='public'",
         "classification_ceiling:{'markers':[],'ordinal':'public'} deployment d"},
    };
    test_rows(clamps, rows, ABP_COUNT(rows));
}

Test(bounds, deny_in_the_order_of_values_totality_currency_and_protection)
{
    const test_row rows[] = {
        {"/h=[]", "invalid_type"},
        {"/h/max_speed=1", "invalid_type"},
        {"/h/max_depth=0;/b/max_tokens", "bound_value_invalid ['max_depth']"},
        {"/h/classification_ceiling='public'", "bound_value_invalid ['classification_ceiling']"},
        {"/h" MARKERS "=['pii']", "bound_value_invalid ['classification_ceiling']"},
        {"/h/max_cost;/h/max_tokens;/h/approval_trait", "missing_ceiling ['max_tokens']"},
        {"/h/max_cost;/h/approval_trait", "missing_ceiling ['max_cost']"},
        {"/h/max_cost;/d/approval_trait", "bound_source_missing ['approval_trait']"},
        {"/d/max_cost/currency='USD';/h/disclosure_ceiling='none'",
         "bound_unit_mismatch ['max_cost']"},
        {"/h/max_cost/currency='USD'", "bound_unit_mismatch ['max_cost']"},
        {"/d/disclosure_ceiling='none';/h" MARKERS "=['pci']", DENIED "['classification_ceiling']"},
        {"/h/max_tokens=1", "ok"},
    };
    test_rows(verdict, rows, ABP_COUNT(rows));
}

Test(bounds, of_a_blueprint_are_the_highest_that_any_part_states)
{
    const char *const cases[][3] = {
        {"", "/disclosure_ceiling", "'full'"},
        {"", "/approval_trait", "'human_required'"},
        {"/capability_requirements=[]", "/authority_trait", "'none'"},
        {"/effect_intents/0/impact_class='secret'", "/effect_impact_ceiling", "'secret'"},
        {"/output_contract/classification_ceiling='restricted'", "/classification_ceiling/ordinal",
         "'restricted'"},
        {"/output_ports/0/classification_ceiling='restricted'", "/classification_ceiling/ordinal",
         "'restricted'"},
        {"/classification_ceiling='public'", "/classification_ceiling/ordinal", "'confidential'"},
    };
    for (size_t i = 0; i < ABP_COUNT(cases); i++) {
        abp_bound_set set;
        abp_buffer out = {.arena = test_arena()};
        abp_bounds_of_blueprint(test_edits(test_draft(), cases[i][0]), &set);
        abp_put_bound_set(&out, &set);
        test_same(test_at(abp_put_finish(&out), cases[i][1]), cases[i][2], cases[i][0]);
    }
}
