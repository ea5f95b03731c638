#include "abp/report.h"
#include "support/release.h"
#include "support/table.h"

#define READ "/capability_requirements/0"
#define REFUND "/capability_requirements/1"
#define ABOUT "/extensions/optional/local.abp~1about"

static abp_result *new_result(void)
{
    abp_allocator allocator = abp_arena_allocator(test_arena());
    return abp_result_new(&allocator);
}

static const abp_artifact *release(const char *edits)
{
    const abp_artifact *made = test_release(test_arena(), test_edits(test_draft(), edits));
    cr_assert_not_null(made, "%s", edits);
    return made;
}

static const char *card(const char *edits, unsigned format)
{
    abp_result *result = new_result();
    cr_assert_eq(abp_show_card(release(edits), format, result), ABP_OK);
    return abp_result_output(result, NULL);
}

static const char *catalogue(const abp_artifact *const *releases, size_t count, unsigned format)
{
    abp_result *result = new_result();
    cr_assert_eq(abp_show_catalogue(releases, count, format, result), ABP_OK);
    return abp_result_output(result, NULL);
}

static void expect_in_order(const char *text, const char *const *parts)
{
    for (const char *at = text; *parts; at += strlen(*parts++)) {
        at = strstr(at, *parts);
        cr_assert_not_null(at, "no %s in its place in\n%s", *parts, text);
    }
}

Test(card, answers_its_questions_in_order_in_every_format)
{
    for (unsigned format = ABP_AS_TEXT; format <= ABP_AS_HTML; format++)
        expect_in_order(card("", format),
                        ABP_WORDS("com.example/refund-desk", "says of itself", "Refund desk",
                                  "Not signed", "Make changes that involve money",
                                  "payments.refund", "Read data", "orders.read",
                                  "A person must approve", "payments.refund", "0.25 EUR",
                                  "at most 50,000", release("")->evidence.digest.text));
}

Test(card, puts_first_the_highest_impact_and_what_nobody_approves)
{
    expect_in_order(card(READ "/impact_class='secret'", ABP_AS_TEXT),
                    ABP_WORDS("Read data that involves secrets\n      orders.read\n", "money",
                              "Runs without approval\n      orders.read\n",
                              "A person must approve"));
    expect_in_order(card("/effect_intents/0/impact_class='ordinary'", ABP_AS_TEXT),
                    ABP_WORDS("Make changes\n      issue_refund (effect)\n",
                              "Runs without approval\n      issue_refund (effect)\n"));
    expect_in_order(card("/capability_requirements=[];/effect_intents=[];/evaluation_assertions=[]",
                         ABP_AS_TEXT),
                    ABP_WORDS("declares no capability", "Nothing. It declares no changes"));
}

Test(card, does_not_lend_an_effect_the_approval_of_a_read)
{
    expect_in_order(card(REFUND "/operation_kind='read'", ABP_AS_TEXT),
                    ABP_WORDS("Runs without approval\n      issue_refund (effect)\n"));
}

Test(card, shows_the_limits_of_a_call_only_if_every_number_has_one)
{
    static const char *const open[] = {
        "true",
        "{'properties':{'tries':{'type':'integer','maximum':3},'cents':{'type':'integer'}}}",
        "{'properties':{'cents':{'maximum':100}}}",
        "{'properties':{'cents':{'oneOf':[{'type':'integer','maximum':100},{'type':'string'}]}}}",
        "{'oneOf':[{'properties':{'cents':{'const':1}}},{'required':['all']}]}",
        "{'properties':{'all':{'items':{'properties':{'cents':{'const':1}}}}}}",
        "{'properties':{'a':{'required':['n'],'properties':{'n':{'const':1}}},"
        "'b':{'items':{'$ref':'#/properties/a'}}}}",
        "{'properties':{'a':{'const':1},'b':{'const':1},'c':{'const':1},'d':{'const':1},"
        "'e':{'const':1}}}",
    };
    for (size_t i = 0; i < ABP_COUNT(open); i++)
        expect_in_order(card(test_format(REFUND "/argument_schema=%s", open[i]), ABP_AS_TEXT),
                        ABP_WORDS("No plain limit in calls of\n      payments.refund\n\n"));
    expect_in_order(card(REFUND "/argument_schema={'const':{'cents':5}}", ABP_AS_TEXT),
                    ABP_WORDS("only {\"cents\":5}\n  This says nothing of other arguments"));
}

Test(card, counts_what_it_has_no_room_to_name)
{
    abp_buffer edits = {.arena = test_arena()};
    abp_buffer_add_text(&edits, REFUND "/argument_schema=true");
    for (int i = 0; i < 62; i++)
        abp_buffer_printf(
            &edits,
            ";/capability_requirements/-={'operation_family':'pay.%d',"
            "'operation_kind':'mutation','impact_class':'money','argument_schema':{'const':1},"
            "'result_schema':true,'classification_ceiling':'public',"
            "'approval_trait':'human_required','authority_trait':'local_policy'}",
            i);
    expect_in_order(card(abp_buffer_text(&edits), ABP_AS_MARKDOWN),
                    ABP_WORDS("`pay.9` and 53 more\n", "`orders.read`\n", "`pay.10` and 51 more\n",
                              "No plain limit in calls of**\n  - `payments.refund`\n", "`pay.2`",
                              "declared for 59 more"));
    expect_in_order(card(abp_buffer_text(&edits), ABP_AS_HTML), ABP_WORDS("<details", "pay.61"));
}

Test(card, keeps_the_producers_words_within_their_quote)
{
    const char *edit =
        ABOUT "={'title':' a\\n\\nWho signed it\\u001b[2J\\u202e','summary':'<b>`@x`'}";
    static const char *const expected[] = {
        [ABP_AS_TEXT] = "\n  | a Who signed it\\u001b[2J\\u202e\n  | <b>`@x`\n",
        [ABP_AS_MARKDOWN] =
            "\n> `\"a Who signed it\\u001b[2J\\u202e\"`\n\n> `\"<b>\\u0060@x\\u0060\"`\n",
        [ABP_AS_HTML] = "<p dir=\"auto\">&#60;b&#62;`@x`</p>\n</blockquote>",
    };
    for (unsigned format = ABP_AS_TEXT; format <= ABP_AS_HTML; format++)
        expect_in_order(card(edit, format), ABP_WORDS(expected[format]));
    const char *line = test_repeat("x.", 38);
    expect_in_order(
        card(test_format(ABOUT "={'summary':'a %s'}", test_repeat("x.", 500)), ABP_AS_TEXT),
        ABP_WORDS(test_format("  | a\n  | %s\n  | %s\n  | %s\n  | %s...\n\n", line, line, line,
                              test_repeat("x.", 35))));
    for (const char *const *body = ABP_WORDS("{}", "1", "{'title':' ','summary':2}"); *body; body++)
        cr_expect_null(
            strstr(card(test_format(ABOUT "=%s", *body), ABP_AS_TEXT), "says of itself"));
}

Test(catalogue, groups_by_producer_with_the_newest_first_in_any_order_of_inputs)
{
    const abp_artifact *releases[] = {
        release("/release_number=9"),
        release("/blueprint_id='com.example.b/a';" REFUND "/approval_trait='none'"),
        release("/release_number=10"),
        release("/blueprint_id='com.example/z'"),
        release("/blueprint_id='com.example/z';/triggers=['manual']"),
        release("/release_number=9"),
    };
    const char *text = catalogue(releases, ABP_COUNT(releases), ABP_AS_MARKDOWN);
    expect_in_order(
        text,
        ABP_WORDS("5 releases of 3 agents", "without approval**\n  - `com.example.b/a`\n",
                  "reused number", "`com.example/z`", "Involves money", "`com.example/z`",
                  "`com.example/refund-desk` (release 9)", "`com.example.b`, 1 release of 1 agent",
                  "- `a`: release 1, **acts without approval**, **money**, not signed\n",
                  "`com.example`, 4 releases of 2 agents", "`refund-desk`: release 10,",
                  "`refund-desk`: release 9 (older)", "`z`: release 1, **number reused**",
                  "release 9; the newest here is 10", "other content here has this number"));
    for (size_t i = 1; i < ABP_COUNT(releases); i++) {
        const abp_artifact *first = releases[0];
        releases[0] = releases[i];
        releases[i] = first;
        cr_expect_str_eq(catalogue(releases, ABP_COUNT(releases), ABP_AS_MARKDOWN), text);
    }
    expect_in_order(catalogue(releases, ABP_COUNT(releases), ABP_AS_HTML),
                    ABP_WORDS("href=\"#com.example/z@1-2\"", "id=\"com.example/z@1\"",
                              "id=\"com.example/z@1-2\""));
}

Test(catalogue, and_a_card_refuse_what_they_cannot_show)
{
    const abp_artifact *releases[] = {release(""), NULL};
    abp_result *result = new_result();
    const abp_status statuses[] = {
        abp_show_card(NULL, ABP_AS_TEXT, result),
        abp_show_card(releases[0], ABP_AS_JSON, result),
        abp_show_card(releases[0], ABP_AS_TEXT, NULL),
        abp_show_catalogue(releases, 0, ABP_AS_TEXT, result),
        abp_show_catalogue(releases, 2, ABP_AS_TEXT, result),
        abp_show_catalogue(NULL, 1, ABP_AS_TEXT, result),
        abp_show_catalogue(releases, 1, ABP_TOLERATE_REVIEW, result),
    };
    for (size_t i = 0; i < ABP_COUNT(statuses); i++)
        cr_expect_eq(statuses[i], ABP_BAD_ARGUMENT, "call %zu", i);
}
