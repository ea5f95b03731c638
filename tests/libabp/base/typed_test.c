#include "base/typed.h"
#include "support/table.h"

Test(typed, text_is_utf8_after_any_mark_and_anything_else_has_a_cause_and_a_place)
{
    static const struct {
        abp_span bytes;
        const char *outcome;
    } rows[] = {
        {ABP_SPAN_INIT(""), "text "},
        {ABP_SPAN_INIT("\xEF\xBB\xBFn\xC3\xA9\r\n"), "text n\xC3\xA9\r\n"},
        {ABP_SPAN_INIT("\xFF\xFE{\0"), "UTF-16 at 0"},
        {ABP_SPAN_INIT("\xFE\xFF\0{"), "UTF-16 at 0"},
        {ABP_SPAN_INIT("n\0:\0"), "UTF-16LE at 0"},
        {ABP_SPAN_INIT("\0n\0:"), "UTF-16BE at 0"},
        {ABP_SPAN_INIT("\xFF\xFE\0\0"), "UTF-32 at 0"},
        {ABP_SPAN_INIT("\xEF\xBB\xBFn\xE9"), "Latin-1 at 1"},
        {ABP_SPAN_INIT("no\0"), "NUL at 2"},
    };
    for (size_t i = 0; i < ABP_COUNT(rows); i++) {
        abp_typed typed = abp_typed_text(rows[i].bytes);
        const char *narrow = typed.fault && strstr(typed.fault, "Latin-1") ? "Latin-1" : "NUL";
        cr_expect_str_eq(
            typed.fault ? test_format("%s at %zu", typed.wide ? typed.wide : narrow, typed.offset)
                        : test_format("text %s", test_text(typed.text)),
            rows[i].outcome);
    }
}
