#include "report/page/phrase.h"
#include "report/summary/summary.h"
#include "support/release.h"

#define FAMILY "/capability_requirements/0/operation_family"

static const char *shown(const abp_json *draft, unsigned format)
{
    abp_allocator allocator = abp_arena_allocator(test_arena());
    abp_result *result = abp_result_new(&allocator);
    cr_assert_eq(abp_show(test_release(test_arena(), draft), format, result), ABP_OK);
    return abp_result_output(result, NULL);
}

static bool precedes(const char *text, const char *first, const char *second)
{
    return strstr(text, first) && strstr(text, second) &&
           strstr(text, first) < strstr(text, second);
}

Test(summary, notes_and_then_the_most_dangerous_come_first_in_every_format)
{
    const abp_json *secret =
        test_edit(test_draft(), "/capability_requirements/0/impact_class", "'secret'");
    for (unsigned format = ABP_AS_TEXT; format <= ABP_AS_JSON; format++) {
        const char *text =
            shown(test_edit(test_draft(), "/extensions/optional/local.abp~1source", "{}"), format);
        cr_expect(precedes(text, "was sealed from another", "payments.refund"), "%s", text);
        cr_expect(precedes(text, "payments.refund", "orders.read"), "%s", text);
        cr_expect(precedes(shown(secret, format), "orders.read", "payments.refund"));
    }
}

Test(summary, an_effect_that_mutates_is_counted_at_a_glance)
{
    const abp_json *draft = test_edit(
        test_draft(), "/effect_intents",
        "[{'logical_operation':'a','operation_kind':'mutation','impact_class':'ordinary'},"
        "{'logical_operation':'b','operation_kind':'read','impact_class':'ordinary'}]");
    cr_expect(strstr(shown(draft, ABP_AS_TEXT), "Mutating effects  1\n"));
    draft = test_edit(draft, "/effect_intents", "[]");
    cr_expect(strstr(shown(draft, ABP_AS_TEXT), "Mutating effects  none\n"));
}

Test(summary, a_mutation_that_nobody_approves_heads_the_page)
{
    const char *text =
        shown(test_edit(test_draft(), "/capability_requirements/0/operation_kind", "'mutation'"),
              ABP_AS_TEXT);
    cr_assert(precedes(text, "Without approval  orders.read\n", "Highest impact"), "%s", text);
}

Test(summary, an_effect_has_the_weakest_approval_of_its_impact_class_or_none)
{
    const char *listed = "Without approval  issue_refund (effect)\n";
    cr_expect_null(strstr(shown(test_draft(), ABP_AS_TEXT), listed));
    const abp_json *draft =
        test_edit(test_draft(), "/capability_requirements/1/impact_class", "'secret'");
    cr_expect_not_null(strstr(shown(draft, ABP_AS_TEXT), listed));
    draft = test_edit(test_draft(), "/capability_requirements/0/impact_class", "'money'");
    cr_expect_not_null(strstr(shown(draft, ABP_AS_TEXT), "orders.read, issue_refund (effect)\n"));
}

Test(summary, the_highest_classification_is_found_anywhere_but_in_a_payload)
{
    const abp_json *port =
        test_edit(test_draft(), "/output_ports/0/classification_ceiling", "'restricted'");
    cr_assert_not_null(strstr(shown(port, ABP_AS_MARKDOWN), "Data up to: **restricted**"));
    const abp_json *schema = test_edit(test_draft(), "/output_ports/0/schema/const",
                                       "{'classification_ceiling':'restricted'}");
    cr_assert_not_null(strstr(shown(schema, ABP_AS_MARKDOWN), "Data up to: confidential"));
}

Test(summary, text_from_the_input_stays_text)
{
    const abp_json *draft =
        test_edit(test_draft(), FAMILY, "'<b>&\\u001b[2J\\n\\u202e\\u0000 `@all` \\\\|[a](b)'");
    static const char *const expected[] = {
        [ABP_AS_TEXT] = "\"<b>&\\u001b[2J\\n\\u202e\\u0000 `@all` \\\\|[a](b)\"",
        [ABP_AS_MARKDOWN] =
            "| `\"<b>&\\u001b[2J\\n\\u202e\\u0000 \\u0060@all\\u0060 \\\\\\u007c[a](b)\"` |",
        [ABP_AS_HTML] = "<code>&#34;&#60;b&#62;&#38;\\u001b[2J\\n\\u202e\\u0000 `@all`",
        [ABP_AS_JSON] = "\"<b>&\\u001b[2J\\n\\u202e\\u0000 `@all` \\\\|[a](b)\"",
    };
    for (unsigned format = ABP_AS_TEXT; format <= ABP_AS_JSON; format++) {
        const char *text = shown(draft, format);
        cr_expect_not_null(strstr(text, expected[format]), "%s", text);
    }
}

Test(summary, extensions_have_their_standing_and_size)
{
    const abp_json *draft = test_edit(test_edit(test_draft(), TEST_CRITICAL, "{}"),
                                      "/extensions/optional/com.example~1notes", "[1,2]");
    const char *text = shown(draft, ABP_AS_MARKDOWN);
    cr_assert(precedes(text,
                       "`com.example/limits` | critical | active | fits its pinned schema | 2",
                       "`com.example/notes` | optional | **unregistered** | not validated | 5"),
              "%s", text);
}

Test(phrase, ceilings_are_exact_in_human_units)
{
    static const char *const cases[][2] = {
        {"{'max_tokens':999}", "999"},
        {"{'max_tokens':9007199254740991}", "9,007,199,254,740,991"},
        {"{'max_elapsed_ms':1}", "0.001 s"},
        {"{'max_elapsed_ms':90500}", "1 min 30.5 s"},
        {"{'max_elapsed_ms':90000000}", "1 d 1 h"},
        {"{'max_cost':{'amount':1000,'currency':'USD'}}", "0.001 USD"}, /* protocol §2 */
        {"{'max_cost':{'amount':1,'currency':'JPY'}}", "0.000001 JPY"},
        {"{'max_cost':{'amount':1000000000,'currency':'EUR'}}", "1,000.00 EUR"},
    };
    for (size_t i = 0; i < ABP_COUNT(cases); i++)
        cr_expect_str_eq(abp_phrase_ceiling(test_arena(), abp_json_first(test_json(cases[i][0]))),
                         cases[i][1]);
}

Test(phrase, an_unusual_name_is_quoted_and_a_long_one_is_cut_between_characters)
{
    cr_assert_str_eq(abp_phrase_name(test_arena(), abp_span_of("orders.read")), "orders.read");
    cr_assert_str_eq(abp_phrase_name(test_arena(), abp_span_of("")), "\"\"");
    cr_assert_str_eq(abp_phrase_name(test_arena(), abp_span_of("\u043erders")), "\"\u043erders\"");
    abp_buffer name = {.arena = test_arena()};
    for (int i = 0; i < 1000; i++)
        abp_buffer_add_text(&name, "é");
    const char *cut = abp_phrase_name(test_arena(), abp_buffer_span(&name));
    cr_assert(abp_span_ends_with(abp_span_of(cut), "é... (2,000 bytes)"), "%s", cut);
}
