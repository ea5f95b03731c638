/* Expected texts are what npm's yaml 2.9 writes with a line width of 0. */
#include "formats/yaml/yaml.h"
#include "support/table.h"

static const char *emit(const char *text)
{
    yaml_document document;
    yaml_fault fault;
    cr_assert(yaml_load(test_arena(), abp_span_of(text), &document, &fault), "%s", text);
    abp_buffer out = {.arena = test_arena()};
    yaml_emit(&out, &document, document.root);
    return abp_buffer_text(&out);
}

Test(yaml_emit, chooses_the_style_of_a_string)
{
    static const char *const rows[][2] = {
        {"-x {{ a }}", "-x {{ a }}"},
        {"{{ a }}", "\"{{ a }}\""},
        {"- x", "\"- x\""},
        {"1.0", "\"1.0\""},
        {"a: b", "\"a: b\""},
        {"a #b", "\"a #b\""},
        {"a:", "\"a:\""},
        {"\\\"a\\\"", "'\"a\"'"},
        {"\\\"a's\\\"", "\"\\\"a's\\\"\""},
        {"a\\e\\x01", "\"a\\e\\x01\""},
        {"a\\nb", "|-\n  a\n  b"},
        {"a\\n\\nb\\n", "|\n  a\n\n  b"},
        {" a\\n\\n", "|2+\n   a\n"},
        {"a \\n ", "\"a\\ \\n \""},
        {"a carriage return in a long string\\r\\n and more",
         "\"a carriage return in a long string\\r\n\n  \\ and more\""},
    };
    for (size_t i = 0; i < ABP_COUNT(rows); i++)
        cr_expect_str_eq(emit(test_format("k: \"%s\"", rows[i][0])),
                         test_format("k: %s\n", rows[i][1]));
}

Test(yaml_emit, indents_lists_and_names_anchors_anew)
{
    cr_expect_str_eq(
        emit("s: [&x {r: &t a, l: &y [b]}, *x, {r: *t, l: *y}]"),
        "s:\n  - &a1\n    r: a\n    l: &a2\n      - b\n  - *a1\n  - r: a\n    l: *a2\n");
}
