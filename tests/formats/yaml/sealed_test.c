/* Expected values are those that the release which made the first source seals gave. */
#include "formats/yaml/yaml.h"
#include "support/table.h"

static const char *load_sealed(const char *text)
{
    yaml_document document;
    yaml_fault fault;
    if (yaml_load(test_arena(), abp_span_of(text), &document, &fault))
        return "needs no pardon";
    if (!yaml_load_sealed(test_arena(), abp_span_of(text), &document))
        return "refused";
    return test_text((abp_span){document.root->data, document.root->length});
}

Test(yaml_sealed, reads_what_breaks_only_a_later_rule)
{
    static const test_row rows[] = {
        {"...\na: 1", "{'a':1}"},
        {"a: 1\n...\n...", "{'a':1}"},
        {"...\n%YAML 1.1\na: no", "{'a':false}"},
        {"%YAML\n---\na: no", "{'a':'no'}"},
        {"a:\n&x", "{'a':null}"},
        {"a:\n-\n!!str", "{'a':['']}"},
        {"a: |--\nb: 1", "{'a':'','b':1}"},
        {"a: [b\n c: 1]", "{'a':[{'b c':1}]}"},
    };
    test_rows(load_sealed, rows, ABP_COUNT(rows));
}

Test(yaml_sealed, keeps_the_value_that_was_sealed_even_if_it_was_wrong)
{
    static const test_row rows[] = {
        {"a:\n \t-", "{'a':'-'}"},
        {"a: |\n\tb:c\nd: 1", "{'a':'','d':1}"},
        {"a: |+\n\tb:c\n\nd: 1", "{'a':'\\n','d':1}"},
        {"a:\n    |\n  # b\nc: 1", "{'a':'','c':1}"},
        {"a:\n >\n  \n # b", "{'a':''}"},
    };
    test_rows(load_sealed, rows, ABP_COUNT(rows));
}

Test(yaml_sealed, refuses_what_could_never_be_sealed)
{
    static const test_row rows[] = {
        {"a: 1\n...\nb: 2", "refused"},  {"...\na: 1\na: 2", "refused"}, {"a: | b", "refused"},
        {"a: |\n    b\n  c", "refused"}, {"a: |\n    \n  b", "refused"},
    };
    test_rows(load_sealed, rows, ABP_COUNT(rows));
    cr_expect_str_eq(load_sealed(test_repeat("[", YAML_MAX_BYTES)), "refused");
}

Test(yaml_sealed, has_no_limit_on_what_could_be_one_key)
{
    const char *list = test_list("[]", "1", 30000);
    test_same(load_sealed(test_format("a:\n- &x %s", list)), test_format("{'a':[%s]}", list),
              "a long list after an anchor");
}
