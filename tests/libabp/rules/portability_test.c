#include "rules/portability.h"
#include "support/table.h"

/* "passes", "denied", or "strict" where only the strict scan denies. */
static const char *value(const char *text)
{
    const abp_json *string = test_json(test_format("'%s'", text));
    bool strict = abp_portability_check(test_pass(), string, ABP_STRICT);
    bool lenient = abp_portability_check(test_pass(), string, ABP_LENIENT);
    cr_expect_eq(strict, !abp_portability_value_fault(abp_json_text(string), ABP_STRICT));
    cr_expect_eq(lenient, !abp_portability_value_fault(abp_json_text(string), ABP_LENIENT));
    if (strict)
        return lenient ? "passes" : "lenient";
    return lenient ? "strict" : "denied";
}

static const char *name(const char *text)
{
    const abp_json *object = test_json(test_format("[{'a':{'%s':0}}]", text));
    bool passes = abp_portability_check(test_pass(), object, ABP_LENIENT);
    cr_expect_eq(passes, !abp_portability_name_fault(abp_json_name(object + 3)));
    return passes ? "passes" : "denied";
}

static const char *run(const char *before, size_t count, const char *after)
{
    return test_format("%s%s%s", before, test_repeat("a", count), after);
}

Test(portability, denies_each_listed_name_in_any_case_and_with_any_joiner)
{
    abp_span names = abp_span_of(
        "secret secrets token password passphrase credential credentials grant decision endpoint "
        "url uri href dsn engine private_key api_key tenant_id org_id user_id account_id grant_id "
        "connection_string database_url primary_key row_id billing_account engine_id provider_key");
    while (names.data) {
        abp_span word = abp_span_split(&names, ' ');
        const char *plain = test_text(word);
        const char *first = test_text(abp_span_split(&word, '_'));
        const char *second = test_text(word);
        const test_row rows[] = {
            {plain, "denied"},
            {test_format("%s%s", first, second), "denied"},
            {test_format("%c%s", plain[0] - 'a' + 'A', plain + 1), "denied"},
            {test_format("%s-%s", first, second), *second ? "denied" : "passes"},
            {test_format("%sx", plain), "passes"},
            {test_format("x%s", plain), "passes"},
        };
        test_rows(name, rows, ABP_COUNT(rows));
        test_same(value(plain), "passes", plain);
    }
}

Test(portability, matches_names_whole_and_unescaped)
{
    const test_row rows[] = {
        {"API-KEY", "denied"},
        {"apiKey", "denied"},
        {"\\u0075rl", "denied"},
        {"to\xE2\x84\xAA"
         "en",
         "denied"},
        {"PROVIDER_\\u212aEY", "denied"},
        {"\\u017fecret", "passes"},
        {"ur\\u0130", "passes"},
        {"url\\u0000", "passes"},
        {"api__key", "passes"},
        {"api key", "passes"},
        {"api\x7Fkey", "passes"},
        {"api\\rkey", "passes"},
        {"u_rl", "passes"},
        {"access_token", "passes"},
        {"", "passes"},
        {"https://example.com", "passes"},
        {run("", 64, ""), "passes"},
    };
    test_rows(name, rows, ABP_COUNT(rows));
}

Test(portability, denies_addresses_and_armour_anywhere_in_a_string)
{
    const test_row rows[] = {
        {"https://example.com", "denied"},
        {"see a://b.", "denied"},
        {"//x", "denied"},
        {"a1+.-://x", "denied"},
        {"1a://x", "denied"},
        {"a:\\/\\/x", "denied"},
        {"a://\\u0000", "denied"},
        {"a://\\b", "denied"},
        {"a://\\u000e", "denied"},
        {"a://\\u00a0", "denied"},
        {"1://x a://x", "denied"},
        {"a:// b://c", "denied"},
        {"//", "passes"},
        {"///x", "passes"},
        {" //x", "passes"},
        {"a://", "passes"},
        {"file:///etc", "passes"},
        {"a://?", "passes"},
        {"a://#", "passes"},
        {"a:// ", "passes"},
        {"a://\\t", "passes"},
        {"a://\\r", "passes"},
        {"\\n://x", "passes"},
        {"://x", "passes"},
        {"12://x", "passes"},
        {"a_://x", "passes"},
        {"a:1://x", "passes"},
        {"\xC3\xA9://x", "passes"},
        {"a:/x", "passes"},
        {"x -----BEGIN y", "denied"},
        {"------BEGIN.", "denied"},
        {"-----BEGIN", "strict"},
        {"----BEGIN x", "passes"},
        {"-----begin x", "passes"},
        {"-----BEGI", "passes"},
    };
    test_rows(value, rows, ABP_COUNT(rows));
    for (size_t at = 0; at < 70; at++) {
        const char *words = test_repeat(" ", at);
        const test_row more[] = {
            {test_format("%sa://b", words), "denied"},
            {test_format("%s-----BEGIN ", words), "denied"},
        };
        test_rows(value, more, ABP_COUNT(more));
    }
}

Test(portability, denies_unbroken_runs_by_their_length)
{
    for (size_t size = 2; size < 70; size++) {
        bool whole_bytes = size % 4 != 1;
        bool plain = size >= 43 || (size >= 32 && whole_bytes);
        bool joined = size >= 43 && whole_bytes;
        const test_row rows[] = {
            {run("", size, ""), plain ? "denied" : "passes"},
            {run("_", size - 1, ""), joined ? "strict" : "passes"},
            {run("", size - 2, "-A"), joined ? "denied" : "passes"},
            {run("+", size - 2, "/"), size >= 43 ? "denied" : "passes"},
            {run("/", size - 1, "="), size >= 32 ? "denied" : "passes"},
            {run("", size, " "), "passes"},
            {run("+", size, "_"), "passes"},
        };
        test_rows(value, rows, ABP_COUNT(rows));
    }
    const test_row more[] = {
        {run("", 32, "======"), "denied"},
        {run("", 50, "======="), "passes"},
        {run("", 50, "=a"), "passes"},
        {run("_", 50, "="), "passes"},
        {run("", 64, "\\n"), "passes"},
        {run("", 63, "\\u0061"), "denied"},
        {test_repeat("A_1-", 12), "strict"},
        {test_repeat("1", 40), "denied"},
        {"123e4567-e89b-12d3-a456-426614174000", "passes"},
        {run("sha-256:", 43, ""), "passes"},
    };
    test_rows(value, more, ABP_COUNT(more));
}

Test(portability, denies_tokens_and_fingerprints)
{
    const test_row rows[] = {
        {run("a.b.", 43, ""), "denied"},
        {run("_..", 43, ""), "denied"},
        {run("a.b.", 42, ""), "passes"},
        {run(".b.", 43, ""), "passes"},
        {run("a.", 43, ""), "passes"},
        {run("a.b.c.", 43, ""), "passes"},
        {run("a.b.", 43, "="), "passes"},
        {run("Bearer a.b.", 43, ""), "passes"},
        {test_format("%sF", test_repeat("a:", 23)), "denied"},
        {test_format("%s0f", test_repeat("aB:", 23)), "denied"},
        {test_format("%s0f", test_repeat("aB:", 22)), "passes"},
        {test_repeat("ab:", 30), "passes"},
        {test_format("%sabc", test_repeat("ab:", 30)), "passes"},
        {test_format("%sg", test_repeat("ab:", 30)), "passes"},
    };
    test_rows(value, rows, ABP_COUNT(rows));
}

Test(portability, reads_the_longest_strings_that_nearly_match)
{
    const test_row rows[] = {
        {run("", 99990, " ://x"), "passes"},
        {test_repeat("1://", 25000), "passes"},
        {test_format("a%s://x", test_repeat("1", 99990)), "denied"},
        {test_format(" %s", test_repeat("-", 99990)), "passes"},
    };
    test_rows(value, rows, ABP_COUNT(rows));
}

Test(portability, scans_below_a_value_but_not_its_own_name_or_its_neighbours)
{
    const abp_json *root = test_json("{'url':{'a':[1]},'z':[[{'b':'//x'}]]}");
    cr_expect(abp_portability_check(test_pass(), abp_json_get(root, "url"), ABP_STRICT));
    cr_expect(abp_portability_check(test_pass(), NULL, ABP_STRICT));
    cr_expect_str_eq(
        test_outcome(abp_portability_check(test_pass(), abp_json_get(root, "z"), ABP_STRICT)),
        "forbidden_portable_value");
}
