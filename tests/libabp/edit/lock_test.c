/* Locks: editing one, and verifying with it. */
#include "abp/edit.h"
#include "libabp/verify/common.h"

static const char *lock;

static void start(void)
{
    api_start();
    lock = "";
}

TestSuite(lock, .init = start, .fini = api_stop);

/* "a2" is release 2 of com.example/a, and "a2x" other content under that number. */
static abp_span release(abp_span name)
{
    bool is_fork = abp_span_ends_with(name, "x");
    return api_release(
        test_format("/blueprint_id='com.example/%c';/release_number=%.*s;/ceilings/max_depth=%d",
                    name.data[0], (int)name.size - 1 - is_fork, name.data + 1, 1 + is_fork),
        "");
}

static const char *digest_of(const char *name)
{
    return test_text(abp_json_text(
        abp_json_get(test_json(test_text(release(abp_span_of(name)))), "content_digest")));
}

/* Locks the releases named, after ! with a rollback allowed. Gives the reasons, or the changes. */
static const char *edit(const char *names)
{
    const abp_artifact *releases[8];
    size_t count = 0;
    api_start();
    for (abp_span rest = abp_span_of(names + (*names == '!')); rest.data;)
        releases[count++] = api_open(release(abp_span_split(&rest, ' ')));
    abp_status status = abp_lock_releases(lock, strlen(lock), releases, count,
                                          *names == '!' ? ABP_ALLOW_ROLLBACK : 0, api_result);
    cr_expect_eq(abp_result_output(api_result, NULL) != NULL, status == ABP_OK);
    lock = status == ABP_OK ? test_format("%s", abp_result_output(api_result, NULL)) : lock;
    const char *told = "";
    const abp_finding *found;
    for (size_t i = 0; (found = abp_result_finding(api_result, i)) != NULL; i++) {
        const char *text = found->rule ? found->rule : found->message + strlen("com.example/");
        told = test_format("%s%s%.*s", told, i ? "; " : "", (int)strcspn(text, ","), text);
    }
    return told;
}

static const char *verify(const char *name)
{
    api_start();
    test_same(api_load(abp_verifier_load_lock, lock), "ok", lock);
    return api_rules(release(abp_span_of(name)));
}

Test(lock, passes_only_what_it_lists)
{
    const test_row rows[] = {{"a2", "valid"},
                             {"a10", "valid"},
                             {"a2x", "release_conflict"},
                             {"a1", "rollback"},
                             {"a9", "rollback"},
                             {"a11", "not_locked"},
                             {"b2", "not_locked"},
                             {"a10x", "release_conflict"}};
    edit("a10 a2");
    test_rows(verify, rows, ABP_COUNT(rows));
    cr_expect(strstr(api_load(abp_verifier_load_lock, lock), "takes one lock"));
}

Test(lock, an_edit_sets_each_id_to_exactly_its_inputs_or_does_nothing)
{
    const test_row steps[] = {
        {"b1 a2 a2", "a: locked release 2; b: locked release 1"},
        {"a2", ""},
        {"a2 a10", "a: locked release 10"},
        {"a2", "rollback"},
        {"a10 a9 c1", "rollback"},
        {"!a10x", "release_conflict"},
        {"!c1 c1x", "release_conflict"},
        {"a10 a11", "a: unlocked release 2; a: locked release 11"},
        {"!a10", "a: unlocked release 11"},
        {"!a1", "a: locked release 1; a: unlocked release 10"},
    };
    test_rows(edit, steps, ABP_COUNT(steps));
    cr_expect_str_eq(verify("b1"), "valid");
    cr_expect_str_eq(verify("c1"), "not_locked");
}

static const char *entry(const char *name)
{
    return test_format("{'release_number': %s, 'content_digest': '%s'}", name + 1, digest_of(name));
}

Test(lock, is_written_sorted_with_a_release_to_a_line_and_left_alone_if_nothing_changes)
{
    const char *typed =
        test_quoted(
            test_format(
                "\xEF\xBB\xBF{'releases':{'com.example/c':[%s,%s],\r\n'com.example/a':[%s]},"
                "'lock_version':1,'$schema':'\\u0041'}",
                entry("c10"), entry("c9"), entry("a1")))
            .data;
    lock = typed;
    edit("a1");
    cr_expect_str_eq(lock, typed);
    edit("b1");
    test_same(
        lock,
        test_format(
            "{\n  '$schema': 'A',\n  'lock_version': 1,\n  'releases': {\n"
            "    'com.example/a': [\n      %s\n    ],\n    'com.example/b': [\n      %s\n    ],\n"
            "    'com.example/c': [\n      %s,\n      %s\n    ]\n  }\n}\n",
            entry("a1"), entry("b1"), entry("c9"), entry("c10")),
        "layout");
}

static const char *refusal(const char *text)
{
    api_start();
    cr_expect(strstr(api_load(abp_verifier_load_lock, text), "line 1, column "), "%s", text);
    const char *pointer = test_format("%s", abp_verifier_finding(api_verifier)->pointer);
    lock = test_quoted(text).data;
    edit("z1");
    return test_format("%s %s", pointer,
                       abp_result_status(api_result) == ABP_BAD_ARGUMENT ? "kept" : "edited");
}

static const char *listing(const char *first, const char *second)
{
    return test_format("{'lock_version':1,'releases':{'a/b':[%s,%s]}}", first, second);
}

Test(lock, is_refused_if_it_is_misspelt_empty_or_contradictory)
{
    const char *renumbered =
        test_format("{'release_number':2,'content_digest':'%s'}", digest_of("a1"));
    const test_row rows[] = {
        {"{'lock_version':1,'releases':{}}", "/releases edited"},
        {"{'lock_version':2,'other':0}", "/lock_version kept"},
        {"{'lock_version':0,'releases':{}}", "/lock_version kept"},
        {"{'lock_version':1,'release':{}}", "/release kept"},
        {"{'lock_version':1,'releases':{'a/b':[]}}", "/releases/a~1b kept"},
        {listing(entry("a1"), entry("b1")), "/releases/a~1b/1/release_number kept"},
        {listing(entry("a1"), renumbered), "/releases/a~1b/1/content_digest kept"},
    };
    test_rows(refusal, rows, ABP_COUNT(rows));
}

Test(lock, never_grows_past_what_can_be_read_again)
{
    const char *unit =
        test_format("'a/@':[{'release_number':1,'content_digest':'%s'}]", digest_of("a1"));
    lock =
        test_quoted(test_format("{'lock_version':1,'releases':%s}", test_list("{}", unit, 45000)))
            .data;
    cr_assert_lt(strlen(lock), ABP_MAX_SIZE);
    cr_expect_str_eq(edit("b1"), "error");
    cr_expect(strstr(abp_result_message(api_result), "could not be read again"));
}

Test(lock, takes_only_open_blueprints)
{
    const abp_artifact *releases[] = {api_open(api_example("")), NULL};
    cr_expect_eq(abp_lock_releases("", 0, releases, 2, 0, api_result), ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_lock_releases("", 0, releases, 0, 0, api_result), ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_lock_releases("", 0, releases, 1, ABP_COLOUR, api_result), ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_lock_releases(NULL, 1, releases, 1, 0, api_result), ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_lock_releases(NULL, 0, releases, 1, 0, NULL), ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_lock_releases(NULL, 0, releases, 1, 0, api_result), ABP_OK);
}
