/* Escaping, suggestions, numbers and the layout of a message. */
#include "base/suggest.h"
#include "cli/console/help.h"
#include "cli/console/print.h"
#include "support/fixture.h"

static const char *safe(const char *text)
{
    return abp_safe(test_arena(), abp_span_of(text));
}

Test(escape, shows_what_could_steer_a_terminal_or_hide)
{
    static const char *const cases[][2] = {
        {"\033[2J", "\\u001b[2J"},
        {"a\nb\r", "a\\u000ab\\u000d"},
        {"\x7F\xC2\x9B", "\\u007f\\u009b"},
        {"\xE2\x80\xAEx\xE2\x80\xAC", "\\u202ex\\u202c"},
        {"\xE2\x81\xA6x\xE2\x81\xA9", "\\u2066x\\u2069"},
        {"\xF3\xA0\x81\x81", "\\udb40\\udc41"},
        {"\uFE00\uFE0F\U000E0100\U000E01EF", "\\ufe00\\ufe0f\\udb40\\udd00\\udb40\\uddef"},
        {"\u115F\u1160\u3164\uFFA0\u034F", "\\u115f\\u1160\\u3164\\uffa0\\u034f"},
        {"\xFF\xC3", "\\xff\\xc3"},
        {"caf\u00E9 \U0001F600", "caf\u00E9 \U0001F600"},
    };
    for (size_t i = 0; i < ABP_COUNT(cases); i++) {
        cr_expect_str_eq(safe(cases[i][0]), cases[i][1]);
        cr_expect_str_eq(safe(cases[i][1]), cases[i][1]);
    }
    cr_expect_str_eq(abp_safe(test_arena(), (abp_span){"a\0b", 3}), "a\\u0000b");
}

Test(escape, can_keep_lines_and_tabs)
{
    abp_buffer out = {.arena = test_arena()};
    abp_add_safe_lines(&out, abp_span_of("a\n\tb\r"));
    cr_expect_str_eq(abp_buffer_text(&out), "a\n\tb\\u000d");
}

Test(escape, cuts_an_excerpt_between_characters)
{
    const char *text = abp_format(test_arena(), "%079d\u20AC and more", 0);
    cr_expect_str_eq(abp_excerpt(test_arena(), abp_span_of(text)),
                     abp_format(test_arena(), "%079d...", 0));
}

Test(suggest, finds_a_near_name_and_no_far_one)
{
    static const char *const names[] = {"max_depth", "max_tokens", "triggers", NULL};
    static const char *const near[] = {"maxDepth", "max-depth", "max_dpeth", "max_dept", "max_de"};
    for (size_t i = 0; i < ABP_COUNT(near); i++)
        cr_expect_eq(abp_suggest(abp_span_of(near[i]), names), names[0], "%s", near[i]);
    cr_expect_null(abp_suggest(abp_span_of("colour"), names));
    cr_expect_null(abp_suggest(abp_span_of(""), names));
    cr_expect_null(abp_suggest(abp_span_of(abp_format(test_arena(), "%0500d", 0)), names));
    cr_expect_null(abp_suggest(abp_span_of("max_depth"), NULL));
}

Test(command, reads_only_plain_digits_within_range)
{
    static const char *const bad[] = {"", "-1", "+1", "1.0", "0x1", " 1", "18446744073709551616"};
    uint64_t number = 0;
    for (size_t i = 0; i < ABP_COUNT(bad); i++)
        cr_expect_not(cli_parse_number(bad[i], UINT64_MAX, &number), "%s", bad[i]);
    cr_expect_not(cli_parse_number("257", 256, &number));
    cr_expect(cli_parse_number("256", 256, &number) && number == 256);
}

Test(print, lays_a_message_out_as_a_compiler_does)
{
    abp_buffer out = {.arena = test_arena()};
    abp_add_finding(&out, false,
                    &(abp_finding){ABP_ERROR, .input = "a\n.json", .place = {2, 7},
                                   .message = "text", .help = "way out"});
    abp_add_finding(&out, false, &(abp_finding){.message = "bare"});
    cr_expect_str_eq(abp_buffer_text(&out),
                     "a\\u000a.json:2:7: error: text\n  help: way out\nabp: note: bare\n");
}

Test(help, wraps_at_eighty_columns)
{
    abp_buffer out = {.arena = test_arena()};
    abp_add_wrapped(&out, "  ", abp_format(test_arena(), "%076d a b", 0));
    cr_expect_str_eq(abp_buffer_text(&out), abp_format(test_arena(), "  %076d a\n  b\n", 0));
}
