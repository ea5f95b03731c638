/* Expected values are those of POSIX §9.4, and of regex-tdfa's grammar where that leaves a choice.
 */
#include "formats/jsonschema/jsonschema.h"
#include "formats/seihou/pattern.h"
#include "support/table.h"

/* For "PATTERN~VALUE~VALUE": y or n for each value. */
static const char *fits(const char *row)
{
    abp_span rest = abp_span_of(row);
    abp_span text = seihou_translate_pattern(test_arena(), abp_span_split(&rest, '~'));
    js_translation found;
    js_pattern *pattern =
        text.data ? js_pattern_read(js_matcher_new(test_arena()), text, &found) : NULL;
    abp_buffer out = {.arena = test_arena()};
    while (pattern && rest.data) {
        int64_t steps = JSONSCHEMA_MAX_WORK;
        js_match match = js_pattern_search(pattern, abp_span_split(&rest, '~'), &steps);
        abp_buffer_add_text(&out, match == JS_MATCH ? "y" : "n");
    }
    return pattern ? abp_buffer_text(&out) : "malformed";
}

Test(seihou_pattern, covers_the_whole_value)
{
    static const test_row rows[] = {
        {"ghc[0-9]+~ghc912~ghc~xghc9~ghc9\n", "ynnn"},
        {"ask|keep~ask~keep~asking~upkeep", "yynn"},
        {"^(ab){2,3}$~abab~ab~abababab", "ynn"},
        {"a.b~a\nb~a\xc3\xa9"
         "b~ab",
         "yyn"},
        {"~~a", "yn"},
        {"a()b?~a~ab", "yy"},
    };
    test_rows(fits, rows, ABP_COUNT(rows));
}

Test(seihou_pattern, reads_brackets_and_backslashes_as_posix_does)
{
    static const test_row rows[] = {
        {"[]a-]+~]-a~b", "yn"},        {"[^]a]~b~]~\n", "yny"},
        {"[\\d]+~\\d~1", "yn"},        {"\\d\\.~d.~1.~dx", "ynn"},
        {"[[.-.][=a=]]+~-a~.", "yn"},  {"[[:upper:][:digit:]_]+~A1_~a", "yn"},
        {"[[:punct:]]+~![`{~a", "yn"}, {"{a}]~{a}]", "y"},
    };
    test_rows(fits, rows, ABP_COUNT(rows));
}

Test(seihou_pattern, refuses_what_is_malformed)
{
    static const char *const bad[] = {"a(", "a)(b", "[a",  "[z-a]",  "*a",     "a+?", "(?:a)",
                                      "a|", "(|a)", "a\\", "a{2,1}", "a{1,x}", "[]"};
    for (size_t i = 0; i < ABP_COUNT(bad); i++)
        cr_expect_str_eq(fits(bad[i]), "malformed", "%s", bad[i]);
}
