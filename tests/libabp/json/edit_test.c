#include "support/fixture.h"
#include "json/canonical.h"
#include "json/edit.h"
#include "json/path.h"

#define BASE "{ 'z': [1.0, {'y': 2}], 'a': 'x' }"

static void expect_text(const abp_json *root, const char *want)
{
    if (!want) {
        cr_expect_null(root);
        return;
    }
    cr_assert_not_null(root, "%s", want);
    cr_expect(root->canonical && root->offset == 0, "%s", want);
    cr_expect_str_eq(test_text(abp_json_canonical(test_arena(), root)),
                     test_text(test_quoted(want)));
}

Test(edit, sets_and_removes_at_a_pointer)
{
    static const struct {
        const char *pointer, *json, *want;
    } cases[] = {
        {"/a", " 1e2 ", "{'a':100,'z':[1,{'y':2}]}"},
        {"/z/0", "true ", "{'a':'x','z':[true,{'y':2}]}"},
        {"/m~0~1", "{'b':1, 'a':2}", "{'a':'x','m~/':{'a':2,'b':1},'z':[1,{'y':2}]}"},
        {"/z/-", "null", "{'a':'x','z':[1,{'y':2},null]}"},
        {"/z/1/", "0", "{'a':'x','z':[1,{'':0,'y':2}]}"},
        {"", "[]", "[]"},
        {"/z/0", NULL, "{'a':'x','z':[{'y':2}]}"},
        {"/z/1/y", NULL, "{'a':'x','z':[1,{}]}"},
        {"/absent", NULL, "{'a':'x','z':[1,{'y':2}]}"},
        {"", NULL, NULL},
        {"/z/-", NULL, NULL},
        {"/z/2", "1", NULL},
        {"/no/such", "1", NULL},
        {"a", "1", NULL},
        {"/a", "1,'b':2", NULL},
        {"/a", "", NULL},
    };
    for (size_t i = 0; i < ABP_COUNT(cases); i++)
        expect_text(abp_json_set_at(test_arena(), test_json(BASE), abp_span_of(cases[i].pointer),
                                    cases[i].json ? test_quoted(cases[i].json) : ABP_NO_SPAN),
                    cases[i].want);
}

Test(edit, takes_a_member_as_the_root)
{
    const abp_json *list = abp_json_get(test_json(BASE), "z");
    expect_text(
        abp_json_append(test_arena(), list, list, abp_json_quote(test_arena(), abp_span_of("\n"))),
        "[1,{'y':2},'\\n']");
    expect_text(abp_json_normalize(test_arena(), abp_json_item(test_json("[0,[1]]"), 1)), "[1]");
}

Test(edit, removes_many_nodes_even_if_one_holds_another)
{
    const abp_json *root = test_json("[0,[1,2],3,4]");
    const abp_json *nodes[] = {root + 1, root + 2, root + 3, root + 6};
    expect_text(abp_json_remove_all(test_arena(), root, nodes, ABP_COUNT(nodes)), "[3]");
    expect_text(abp_json_remove_all(test_arena(), NULL, nodes, 1), NULL);
}

Test(edit, finds_where_a_derived_value_was_typed)
{
    const abp_json *typed = test_json(BASE);
    const abp_json *derived =
        abp_json_set_at(test_arena(), typed, abp_span_of("/z/1/new"), abp_span_of("3"));
    size_t kept = abp_json_at_pointer(derived, abp_span_of("/z/1/y"))->offset;
    size_t added = abp_json_at_pointer(derived, abp_span_of("/z/1/new"))->offset;
    cr_expect_eq(abp_json_origin(typed, derived, kept)->offset, strcspn(BASE, "2"));
    cr_expect_eq(abp_json_origin(typed, derived, added)->offset, strcspn(BASE, "y") - 2);
}
