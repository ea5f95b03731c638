/* Reading tool lists, and the public calls that work on them. */
#include "abp/author.h"
#include "abp/tools.h"
#include "libabp/verify/common.h"

#define NOW "2026-12-01T00:00:00Z"

static abp_tools *tools;

static void start(void)
{
    api_start();
    tools = abp_tools_new(NULL);
}

static void stop(void)
{
    abp_tools_free(tools);
    api_stop();
}

TestSuite(tools, .init = start, .fini = stop);

static abp_status add(const char *prefix, const char *list)
{
    return abp_tools_add(tools, prefix, BYTES(test_quoted(list)), api_result);
}

static const char *names_in(const char *list)
{
    abp_tools_free(tools);
    tools = abp_tools_new(NULL);
    if (add(NULL, list) != ABP_OK)
        return abp_tools_name(tools, 0) ? "half read" : abp_result_message(api_result);
    abp_buffer names = {.arena = test_arena()};
    for (size_t i = 0; abp_tools_name(tools, i); i++)
        abp_buffer_printf(&names, "%s;", abp_tools_name(tools, i));
    return abp_buffer_text(&names);
}

Test(tools, each_form_of_list_is_read_whole_or_not_at_all)
{
    const test_row rows[] = {
        {"{'tools':[{'name':'a'},{'name':'b'}]}", "a;b;"},
        {"{'id':1,'result':{'tools':[{'name':'a'}]},'error':null}", "a;"},
        {"[{'type':'function','function':{'name':'a'}},{'type':'function','name':'b'},{'type':'web_"
         "search'}]",
         "a;b;web_search;"},
        {"[{'name':'a'},{'type':'function'}]", "the tool has no name"},
        {"[{'name':'a\\u0000b'}]", "the name holds a NUL"},
        {"[{'name':'a','inputSchema':{},'parameters':{}}]",
         "the tool has two input schemas, and readers differ on which counts"},
        {"{'tools':[],'result':{'tools':[]}}", "there are tools both at the top and under result"},
        {"{'name':'a'}",
         "expected an array of tools, or an object that has one as tools or result.tools"},
        {"[{'name':'a','default':1e999}]", "the number overflows a double"},
    };
    test_rows(names_in, rows, ABP_COUNT(rows));
}

/* The digests are from Python's hashlib, over the separator and the canonical text. */
Test(tools, a_digest_covers_the_canonical_descriptor_with_every_digit_of_an_integer)
{
    cr_assert_eq(add("p", "[{ 'name':'a', 'max':9223372036854775807, 'b':1.50 }]"), ABP_OK);
    cr_assert_eq(add(NULL, "[{'b':1.5,'max':9223372036854775806,'name':'a'}]"), ABP_OK);
    cr_expect_str_eq(abp_tools_name(tools, 0), "p.a");
    cr_expect_str_eq(abp_tools_digest(tools, 0),
                     "sha-256:mQxB4DTrlAa0uC95caNn2omUKZlGAfkOcr1ND_ufrRY");
    cr_expect_str_eq(abp_tools_digest(tools, 1),
                     "sha-256:w5OGfgzyTK83iJ7cs1ARMT_5_z4IdvaSz3nsg5K79qs");
    cr_expect_null(abp_tools_digest(tools, 2));
}

Test(tools, a_finding_says_which_list_it_is_about)
{
    cr_assert_eq(add(NULL, "[{'name':'a'}]"), ABP_OK);
    cr_expect_eq(add(NULL, "[1]"), ABP_BAD_ARGUMENT);
    cr_assert_eq(add(NULL, "[\n{'name':'a'}]"), ABP_OK);
    cr_expect_eq(abp_starter_from_tools(tools, false, NOW, api_result), ABP_BAD_ARGUMENT);
    const abp_finding *twin = abp_result_finding(api_result, 0);
    cr_expect(twin->file == 1 && twin->place.line == 2 && strcmp(twin->input, "tools") == 0);
    cr_expect_str_eq(twin->remedy, "prefix_tools");
}

Test(tools, a_pattern_that_matches_nothing_chooses_nothing)
{
    cr_assert_eq(add(NULL, "[{'name':'a','inputSchema':{}}]"), ABP_OK);
    cr_expect_eq(abp_tools_select(tools, "b*", api_result), ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_starter_from_tools(tools, false, NOW, api_result), ABP_OK);
}

Test(tools, limits_and_missing_arguments_are_refused)
{
    abp_artifact *made;
    cr_expect_eq(add(NULL, test_list("[]", "{'name':'a@'}", 10000)), ABP_OK);
    const abp_status refused[] = {
        add(NULL, test_list("[]", "{'name':'a@'}", 10001)),
        add(NULL, test_format("[]%s", test_repeat(" ", ABP_MAX_SIZE))),
        add("a b", "[]"),
        abp_tools_add(NULL, NULL, "[]", 2, api_result),
        abp_tools_select(tools, NULL, api_result),
        abp_starter_from_tools(NULL, false, NOW, api_result),
        abp_starter_deployment(NULL, tools, NOW, api_result),
        abp_starter_deployment(api_open(api_example("")), tools, "today", api_result),
        abp_starter_host(NULL, NULL, api_result),
        abp_reconcile_tools(api_verifier, NULL, "", 0, "", 0, "", 0, api_result),
        abp_prepare_signature(api_verifier, ABP_BLUEPRINT, "", 0, NULL, NOW, api_result),
        abp_attach_signature(api_verifier, ABP_BLUEPRINT, "", 0, "{}", NOW, NULL, 1, api_result,
                             &made),
        abp_export_key(NULL, "", 0, NULL, 0, NULL, NULL, 4, api_result),
        abp_schema_pin(NULL, "true", 4, api_result),
    };
    for (size_t i = 0; i < ABP_COUNT(refused); i++)
        cr_expect_eq(refused[i], ABP_BAD_ARGUMENT, "call %zu", i);
}
