#include "base/buffer.h"
#include "formats/source/name.h"
#include "support/fixture.h"

static const char *escape(const char *name)
{
    return test_text(source_escape(test_arena(), abp_span_of(name), "seihou.", ABP_LENIENT));
}

static const char *unescape(const char *text)
{
    abp_buffer out = {.arena = test_arena()};
    for (; *text; text++) {
        bool is_escape = *text == '%' && abp_hex_value(text[1]) >= 0 && abp_hex_value(text[2]) >= 0;
        abp_buffer_add_char(
            &out, (char)(is_escape ? abp_hex_value(text[1]) * 16 + abp_hex_value(text[2]) : *text));
        text += is_escape ? 2 : 0;
    }
    return abp_buffer_text(&out);
}

Test(source_name, only_what_must_change_is_escaped)
{
    static const char *const cases[][2] = {
        {"Bash(date +%Y)", "Bash(date +%Y)"},
        {"mcp__a_long_server_name__and_a_long_tool_name",
         "mcp__a_long_server_name__and_a_long_tool_name"},
        {"Bash(curl https://example.com/a%20b)", "Bash(curl https%3A//example.com/a%2520b)"},
        {"//host", "%2F/host"},
        {"grep -----BEGIN", "grep ----%2DBEGIN"},
        {"abcdefghijklmnopqrstuvwxyz012345", "%61bcdefghijklmnopqrstuvwxyz012345"},
        {"seihou.output", "%73eihou.output"},
    };
    for (size_t i = 0; i < ABP_COUNT(cases); i++)
        cr_expect_str_eq(escape(cases[i][0]), cases[i][1]);
}

Test(source_name, a_key_holds_any_bytes)
{
    cr_expect_str_eq(test_text(source_path_key(test_arena(), abp_span_of("é/\xff\n%41 %.md"))),
                     "./é/%FF%0A%2541 %.md");
}

Test(source_name, every_mix_of_awkward_pieces_passes_the_scan_and_can_be_undone)
{
    static const char *const pieces[] = {"",
                                         "%",
                                         "4",
                                         "a",
                                         ":",
                                         "//",
                                         "-----",
                                         "BEGIN",
                                         "seihou.",
                                         "\xff",
                                         "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdef"};
    size_t count = ABP_COUNT(pieces);
    for (size_t i = 0; i < count * count * count * count; i++) {
        abp_arena_reset(test_arena());
        const char *name =
            abp_format(test_arena(), "%s%s%s%s", pieces[i % count], pieces[i / count % count],
                       pieces[i / count / count % count], pieces[i / count / count / count]);
        const char *escaped = escape(name);
        if (abp_portability_value_fault(abp_span_of(escaped), ABP_LENIENT) ||
            abp_span_starts_with(abp_span_of(escaped), "seihou.") ||
            strcmp(unescape(escaped), name) != 0)
            cr_assert_fail("%s became %s", name, escaped);
    }
}
