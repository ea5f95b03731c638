/* Comparing two sets of releases, and comparing with one that is no longer trusted. */
#include "abp/check.h"
#include "abp/edit.h"
#include "libabp/verify/common.h"
#include "json/path.h"

TestSuite(registry, .init = api_start, .fini = api_stop);

/* "a25" is release 2 of com.example/a, with a depth of 5. */
static size_t open_all(abp_span names, const abp_artifact **releases)
{
    size_t count = 0;
    while (names.size) {
        const char *name = abp_span_split(&names, ' ').data;
        releases[count++] = api_open(api_release(
            test_format("/blueprint_id='com.example/%c';/release_number=%c;/ceilings/max_depth=%c",
                        name[0], name[1], name[2]),
            ""));
    }
    return count;
}

static const char *text_at(const abp_json *root, const char *pointer)
{
    const abp_json *value = abp_json_at_pointer(root, abp_span_of(pointer));
    return value ? test_text(abp_json_source(root, value)) : "-";
}

/* Takes "OLD>NEW", after ! with every new release accepted. Gives each pair, and then each reason.
 */
static const char *survey(const char *input)
{
    const abp_artifact *before[8];
    const abp_artifact *after[8];
    abp_span names = abp_span_of(input + (*input == '!'));
    api_start();
    size_t before_count = open_all(abp_span_split(&names, '>'), before);
    size_t after_count = open_all(names, after);
    for (size_t i = 0; *input == '!' && i < after_count; i++) {
        abp_artifact_recall(after[i], api_result);
        abp_verifier_accept(api_verifier, abp_result_digest(api_result));
    }
    abp_status status = abp_compare_all(api_verifier, before, before_count, after, after_count,
                                        ABP_AS_JSON, api_result);
    const abp_json *report = test_json(abp_result_output(api_result, NULL));
    const char *told = test_text(abp_json_text(abp_json_get(report, "verdict")));
    cr_expect_eq(status, strcmp(told, "fail") == 0 ? ABP_UNMET : ABP_OK);
    ABP_JSON_EACH (one, abp_json_get(report, "comparisons"))
        told = test_format("%s %s>%s", told, text_at(one, "/old/release_number"),
                           text_at(one, "/new/release_number"));
    for (size_t i = 0; abp_result_finding(api_result, i); i++)
        told = test_format("%s %s", told, abp_result_finding(api_result, i)->rule);
    return told;
}

Test(registry, holds_each_new_release_against_the_highest_of_its_id)
{
    const test_row rows[] = {
        {"a15 a25 b15>b15 a25 a15", "pass"},
        {"a19 a25>a34", "pass 2>3"},
        {"a19 a25>a36", "fail 2>3 review"},
        {"!a19 a25>a36", "accepted 2>3"},
        {"a15>a34 a29", "fail 1>2 1>3 review"},
        {"a15 a25>a25", "pass"},
        {"b15>a15 b15 c15", "fail ->1 ->1 review review"},
        {"!>a15", "accepted ->1"},
        {"a15 a25 b15>b15", "pass 2>-"},
        {"!a15 a25>a15", "fail 2>1 rollback"},
        {"!a25>a25 a14", "fail 2>1 rollback"},
        {"!a15 a25>a25 a14", "fail 1>1 release_conflict"},
        {"!a15>a24 a23", "fail 2>2 1>2 release_conflict"},
        {"!>a14 a13", "fail 1>1 ->1 release_conflict"},
        {"a14 a15>a14", "pass"},
        {"a14 a15>a25", "fail 1>2 1>2 review"},
        {"a15 a14 a14>a25", "fail 1>2 1>2 review"},
        {"a14 a15>a15 a15", "pass"},
    };
    test_rows(survey, rows, ABP_COUNT(rows));
}

Test(registry, refuses_what_it_cannot_compare)
{
    const abp_artifact *releases[] = {api_open(api_example("")), NULL};
    cr_expect_eq(abp_compare_all(NULL, releases, 1, releases, 1, 0, api_result), ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_compare_all(api_verifier, releases, 2, releases, 1, 0, api_result),
                 ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_compare_all(api_verifier, releases, 1, NULL, 1, 0, api_result),
                 ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_compare_all(api_verifier, releases, 1, releases, 1, ABP_AS_HTML, api_result),
                 ABP_BAD_ARGUMENT);
}

/* Keys a and b are the producer's, and so is r, which is revoked. */
static void trust_some(void)
{
    api_start();
    test_same(api_load(abp_verifier_load_trust,
                       test_format("{'producers':{'com.example':{'keys':[%s,%s,%s,%s]}}}",
                                   api_jwk('a', "a", ""), api_jwk('b', "a", ""),
                                   api_jwk('b', "b", ""), api_jwk('r', "r", ",'revoked':true"))),
              "ok", "trust");
}

static abp_artifact *open_former(abp_span bytes)
{
    abp_artifact *former;
    cr_assert_eq(abp_artifact_open_former(api_verifier, BYTES(bytes), api_result, &former), ABP_OK);
    return former;
}

/* Takes the signers of two releases, and gives the gravest class. */
static const char *gravest(const char *input)
{
    abp_span signers = abp_span_of(input);
    trust_some();
    abp_artifact *before = open_former(api_release("", test_text(abp_span_split(&signers, '>'))));
    abp_compare(api_verifier, before, api_open(api_release("/release_number=2", signers.data)),
                ABP_AS_JSON, api_result);
    abp_artifact_free(before);
    return text_at(test_json(abp_result_output(api_result, NULL)), "/changes/0/class");
}

Test(registry, a_signer_may_be_replaced_while_trust_vouches_for_both)
{
    const test_row rows[] = {
        {"a>b", "'neutral'"},    {"a>a=b", "'neutral'"},  {"a,r>a", "'neutral'"},
        {"a,b>a", "'widening'"}, {"a,z>b", "'widening'"}, {"r>a", "'review'"},
        {">a", "'review'"},      {"a=z>a", "'review'"},   {"a>a,r", "'review'"},
    };
    test_rows(gravest, rows, ABP_COUNT(rows));
}

Test(registry, a_former_release_escapes_the_lock_and_the_policy_and_serves_nothing_else)
{
    trust_some();
    api_load(abp_verifier_load_policy, "{'rules':[{'name':'none','deny':true}]}");
    abp_artifact *former = open_former(api_release("", "a"));
    cr_expect_str_eq(api_findings(), "");
    cr_expect_eq(abp_compare(api_verifier, former, former, 0, api_result), ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_show(former, 0, api_result), ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_artifact_recall(former, api_result), ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_check_value(former, ABP_FOR_CALL, "orders.read", "{}", 2, api_result),
                 ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_lock_releases("", 0, &(const abp_artifact *){former}, 1, 0, api_result),
                 ABP_BAD_ARGUMENT);
    abp_artifact_free(former);
    cr_expect_eq(abp_artifact_open_former(api_verifier, "{}", 2, api_result, &former), ABP_INVALID);
}
