/* How each change is classed. The expected classes are those of spec/comparing.md. */
#include "compare/diff.h"
#include "support/release.h"

#define REFUND "/capability_requirements/1"
#define OPTIONAL "/extensions/optional/com.example~1notes"
#define PORT(data)                                                                                 \
    "{'name':'extra','required':false,'schema':{},'classification_ceiling':'" data "'}"

static abp_diff compare(const abp_json *before, const abp_json *after)
{
    const abp_artifact *sides[] = {test_release(test_arena(), before),
                                   test_release(test_arena(), after)};
    cr_assert(sides[0] && sides[1]);
    return abp_diff_compare(test_arena(), sides[0], sides[1], 0);
}

static const abp_json *next_release(const abp_json *draft)
{
    return test_edit(draft, "/release_number", "2");
}

/* A letter for each finding but the release number's: Widening, Review, Narrowing, or - for
 * neutral. */
static const char *classes(const abp_json *before, const abp_json *after)
{
    abp_diff diff = compare(before, next_release(after));
    abp_buffer out = {.arena = test_arena()};
    for (size_t i = 0; i < abp_diff_count(&diff); i++)
        if (strcmp(abp_diff_at(&diff, i)->place, "release_number") != 0)
            abp_buffer_add_char(&out, "WRN-"[abp_diff_at(&diff, i)->judgement.grade]);
    return abp_buffer_text(&out);
}

static const char *rendered(const abp_diff *diff, unsigned format)
{
    abp_buffer out = {.arena = test_arena()};
    abp_diff formatted = *diff;
    formatted.options |= format;
    abp_diff_render(&out, &formatted);
    return abp_buffer_text(&out);
}

static const struct {
    const char *pointer;
    const char *json;
    const char *forward;
    const char *back;
} edits[] = {
    {"/blueprint_id", "'com.example/other'", "R", "R"},
    {"/protocol_revision", "2", "R", "R"},
    {"/producer/identity", "'org.example'", "R", "R"},
    {"/producer/created_at", "'2027-01-01T00:00:00Z'", "-", "-"},
    {"/producer/toolchain", "'make'", "-", "-"},
    {"/capability_requirements/0", NULL, "N", "W"},
    {"/capability_requirements/0/operation_family", "'orders.list'", "NW", "NW"},
    {REFUND "/impact_class", "'authority'", "W", "R"},
    {REFUND "/impact_class", "'ordinary'", "R", "W"},
    {REFUND "/classification_ceiling", "'restricted'", "W", "N"},
    {REFUND "/approval_trait", "'none'", "W", "N"},
    {REFUND "/approval_trait", "'separated_human_required'", "N", "W"},
    {REFUND "/authority_trait", "'external_authority_required'", "N", "W"},
    {REFUND "/operation_kind", "'read'", "R", "W"},
    {"/capability_requirements/0/operation_kind", "'computation'", "R", "R"},
    {REFUND "/argument_schema/properties/cents/maximum", "10", "N", "W"},
    {REFUND "/result_schema", "true", "W", "N"},
    {"/effect_intents/0", NULL, "R", "W"},
    {"/effect_intents/0/impact_class", "'secret'", "W", "R"},
    {"/triggers/-", "'schedule'", "W", "N"},
    {"/triggers", "['delegated','manual']", "-", "-"},
    {"/ceilings/max_depth", "4", "W", "N"},
    {"/ceilings/max_tokens", "9007199254740991", "W", "N"},
    {"/ceilings/max_cost/amount", "250001", "W", "N"},
    {"/ceilings/max_cost", "{'amount':1,'currency':'USD'}", "W", "W"},
    {"/classification_ceiling", "'public'", "N", "W"},
    {"/input_ports/-", PORT("confidential"), "R", "R"},
    {"/output_ports/-", PORT("restricted"), "W", "R"},
    {"/input_ports/0/classification_ceiling", "'internal'", "N", "W"},
    {"/input_ports/0/required", "false", "R", "R"},
    {"/output_ports/0/classification_ceiling", "'confidential'", "W", "R"},
    {"/input_ports/0/schema/required/-", "'note'", "R", "W"},
    {"/input_ports/0/schema/required", "['reason','order']", "-", "-"},
    {"/output_ports/0/schema/properties/status/enum/-", "'lost'", "W", "N"},
    {"/output_contract/classification_ceiling", "'restricted'", "W", "R"},
    {"/evaluation_assertions/0", NULL, "W", "N"},
    {"/evaluation_assertions/0/approval_trait", "'none'", "WN", "WN"},
    {"/required_core_fields/-", "'ceilings'", "R", "R"},
    {TEST_CRITICAL, "{}", "W", "R"},
    {OPTIONAL, "null", "R", "R"},
    {"/signatures", "[]", "-", "-"},
    {"/attestations", "[]", "-", "-"},
};

Test(diff, classes_each_edit_and_its_undoing)
{
    for (size_t i = 0; i < ABP_COUNT(edits); i++) {
        const abp_json *edited = test_edit(test_draft(), edits[i].pointer, edits[i].json);
        cr_expect_str_eq(classes(test_draft(), edited), edits[i].forward, "%s", edits[i].pointer);
        cr_expect_str_eq(classes(edited, test_draft()), edits[i].back, "back: %s",
                         edits[i].pointer);
    }
}

Test(diff, dropping_one_of_two_equal_assertions_is_reported)
{
    const char *assertion = "{'kind':'grounding_presence','dataset':'orders'}";
    const abp_json *once = test_edit(test_draft(), "/evaluation_assertions/-", assertion);
    cr_assert_str_eq(classes(test_edit(once, "/evaluation_assertions/-", assertion), once), "W");
}

#define ASSERTED(name) "{'kind':'output_schema','port':'outcome','schema':{'required':[" name "]}}"

Test(diff, an_edited_schema_assertion_is_compared_with_the_one_that_has_no_equal)
{
    static const struct {
        const char *after;
        const char *classes;
    } rows[] = {
        {"[" ASSERTED("'a'") "," ASSERTED("'c','b'") "]", "-"},
        {"[" ASSERTED("'a'") "," ASSERTED("'b'") "]", "W"},
        {"[" ASSERTED("'a','d'") "," ASSERTED("'b','c'") "]", "N"},
        {"[" ASSERTED("'d'") "," ASSERTED("'a'") "," ASSERTED("'b','c'") "]", "N"},
        {"[" ASSERTED("'b','c'") "," ASSERTED("'a'") "]", "-"},
        {"[" ASSERTED("'b','c'") "]", "W"},
        {"[" ASSERTED("'a'") ",{'kind':'output_schema','port':'request','schema':false}]", "WN"},
    };
    const abp_json *before = test_edit(test_draft(), "/evaluation_assertions",
                                       "[" ASSERTED("'a'") "," ASSERTED("'b','c'") "]");
    for (size_t i = 0; i < ABP_COUNT(rows); i++)
        cr_expect_str_eq(
            classes(before, test_edit(before, "/evaluation_assertions", rows[i].after)),
            rows[i].classes, "%s", rows[i].after);
}

Test(diff, an_effect_narrows_only_when_a_capability_for_it_goes_too)
{
    const abp_json *without = test_edit(test_draft(), "/effect_intents/0", NULL);
    const abp_json *unasserted = test_edit(test_draft(), "/evaluation_assertions/0", NULL);
    cr_expect_str_eq(classes(test_draft(), test_edit(without, "/capability_requirements/0", NULL)),
                     "NR");
    without = test_edit(unasserted, "/effect_intents/0", NULL);
    cr_expect_str_eq(classes(unasserted, test_edit(without, REFUND, NULL)), "NN");
    const abp_json *secret =
        test_edit(unasserted, "/capability_requirements/0/impact_class", "'secret'");
    without =
        test_edit(test_edit(secret, "/effect_intents/0", NULL), "/capability_requirements/0", NULL);
    cr_expect_str_eq(classes(secret, without), "NR");
}

Test(diff, a_reused_or_lower_release_number_fails_even_if_accepted)
{
    abp_diff reused = compare(test_draft(), test_edit(test_draft(), "/ceilings/max_depth", "1"));
    reused.accepted = true;
    reused.options = ABP_TOLERATE_REVIEW;
    cr_assert_not(abp_diff_passes(&reused));
    cr_assert_not_null(strstr(rendered(&reused, ABP_AS_TEXT), "reused for other content"));
    abp_diff lower = compare(next_release(test_draft()), test_draft());
    lower.accepted = true;
    lower.options = ABP_TOLERATE_REVIEW;
    cr_assert_not(abp_diff_passes(&lower));
    cr_assert_not_null(strstr(rendered(&lower, ABP_AS_TEXT), "went back"));
    abp_diff renamed = compare(next_release(test_draft()),
                               test_edit(test_draft(), "/blueprint_id", "'com.example/b'"));
    renamed.accepted = true;
    cr_assert_not(abp_diff_passes(&renamed));
}

Test(diff, a_signature_carried_over_from_the_old_release_widens)
{
    const char *digest = test_release(test_arena(), test_draft())->evidence.digest.text;
    const abp_json *claimed = test_edit(test_edit(test_draft(), "/signatures", "[]"),
                                        "/signatures/-", test_claim("publisher", digest));
    cr_assert_str_eq(classes(claimed, claimed), "W");
    cr_assert_str_eq(classes(claimed, test_draft()), "W");
    cr_assert_str_eq(classes(test_draft(), claimed), "R");
}

Test(diff, a_payload_is_reported_by_place_until_there_are_too_many)
{
    const abp_json *base = test_edit(test_draft(), OPTIONAL, "[0,0,0,0,0,0,0,0,0]");
    cr_assert_str_eq(classes(base, test_edit(base, OPTIONAL, "[1,1,1,1,1,1,1,1,0]")), "RRRRRRRR");
    cr_assert_str_eq(classes(base, test_edit(base, OPTIONAL, "[1,1,1,1,1,1,1,1,1]")), "R");
}

Test(diff, long_values_are_shown_where_they_differ)
{
    const abp_json *sides[2];
    for (int i = 0; i < 2; i++)
        sides[i] = test_edit(test_draft(), "/producer/toolchain",
                             abp_format(test_arena(), "'%5000s mark %d %5000s'", "", i, ""));
    abp_diff diff = compare(sides[0], sides[1]);
    const char *text = rendered(&diff, ABP_AS_TEXT);
    cr_assert(strstr(text, "mark 0") && strstr(text, "mark 1"));
    cr_assert_lt(strlen(text), 1500);
}

Test(diff, a_callers_notes_and_findings_are_in_every_format)
{
    abp_diff diff = compare(test_draft(), test_draft());
    cr_assert(abp_diff_passes(&diff));
    diff.notes = (const char *const[]){"first words", NULL};
    diff.postscript = "last words";
    abp_diff_add(&diff,
                 (abp_change){{ABP_DIFF_REVIEW, "the prompt changed"}, .place = "./prompt.md"});
    cr_assert_not(abp_diff_passes(&diff));
    for (unsigned format = ABP_AS_TEXT; format <= ABP_AS_JSON; format++) {
        const char *text = rendered(&diff, format);
        cr_expect(strstr(text, "first words") && strstr(text, "last words") &&
                      strstr(text, "the prompt changed") && strstr(text, "./prompt.md"),
                  "%s", text);
    }
}
