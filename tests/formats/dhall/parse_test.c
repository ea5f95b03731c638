/* The expected values follow from the standard's dhall.abnf and multiline.md. */
#include "formats/dhall/evaluate.h"

Test(dhall_parse, reads_every_kind_of_literal)
{
    static const dhall_sample samples[] = {
        {"[ 0, 42, 0xfF, 0b101 ]", "[0,42,255,5]"},
        {"[ +7, -7, -0, -0x10 ]", "[7,-7,0,-16]"},
        {"[ 1.5, -2.5e2, 1E-2, +3e+0 ]", "[1.5,-250,0.01,3]"},
        {"[ NaN, Infinity, -Infinity ]", "[null,null,null]"},
        {"\"\\\"\\$\\\\\\/\\n\\u00e9\\u{1F600}$\"", "'\\'$\\\\/\\né😀$'"},
        {"\"a${\"b${\"c\"}\"}d\"", "'abcd'"},
        {"0x\"00fF\" : Bytes", "null"},
        {"2024-02-29", "'2024-02-29'"},
        {"2000-01-02T03:04:05.060Z",
         "{'date':'2000-01-02','time':'03:04:05.060','timeZone':'+00:00'}"},
        {"23:59:59-08:30", "{'time':'23:59:59','timeZone':'-08:30'}"},
    };
    test_dhall_values(samples, ABP_COUNT(samples));
}

Test(dhall_parse, multi_line_text_loses_its_shared_indent)
{
    static const dhall_sample samples[] = {
        {"''\n  a\n\n    b\n  ''", "'a\\n\\n  b\\n'"}, {"''\n  a\n''", "'  a\\n'"},
        {"''\n\t a\n\t\tb''", "' a\\n\\tb'"},          {"''\n  ${\"x\"}  y\n  z''", "'x  y\\nz'"},
        {"''\n  a\n${\"x\"}''", "'  a\\nx'"},          {"''\n''' ''${x} \\n''", "''' ${x} \\\\n'"},
    };
    test_dhall_values(samples, ABP_COUNT(samples));
}

Test(dhall_parse, sugar_and_precedence_follow_the_grammar)
{
    static const dhall_sample samples[] = {
        {"1 + 2 * 3 + 4", "11"},
        {"True || True && False", "true"},
        {"{ a.b = 1, a.c = 2 }", "{'a':{'b':1,'c':2}}"},
        {"let a = 1 in { , a, `b c` = 2, Some = 3, }", "{'Some':3,'a':1,'b c':2}"},
        {"[ , {=}, { , = , }, ]", "[{},{}]"},
        {"< | A | B : Bool | >.A", "'A'"},
        {"let x = 1 let x = 2 in let y = x@1 in [ x, y ]", "[2,1]"},
        {"(λ(f : ∀(n : Bool) → Bool) → f True) (\\(b : Bool) -> b)", "true"},
        {"{ a = 1 } ∧ { b = 2 } ⫽ { b = 3 }", "{'a':1,'b':3}"},
        {"let letter = 1 let env = 2 in letter + env: Natural", "3"},
        {"#!/usr/bin/env dhall\n{- a {- nested -} one -} 1 -- to the end", "1"},
    };
    test_dhall_values(samples, ABP_COUNT(samples));
}

Test(dhall_parse, a_syntax_error_has_a_place_and_a_cause)
{
    static const dhall_sample samples[] = {
        {"{ a = 1\n, b = 2", "invalid 2:8: expected `,` or `}`, but the file ends"},
        {"{ é = 1 }", "invalid 1:3: expected a name, but found `é`"},
        {"{ a : Bool, b }", "1:15: expected `:`"},
        {"{ if = 1 }", "`if` is reserved"},
        {"let Bool = 1 in 1", "`Bool` is reserved"},
        {"let a = 1", "expected `in` or another `let`"},
        {"\\(a : Bool) a", "expected `->`"},
        {"1 :Natural", "expected white space"},
        {"1 +\n", "2:1: expected an expression"},
        {"1 )", "expected an operator or the end of the file"},
        {"[]", "an empty list needs a type"},
        {"Some []", "and here parentheses"},
        {"{- open", "1:1: this comment is never closed"},
        {"\"a\n\"", "but the line ends"},
        {"\"a\t\"", "write a tab as"},
        {"\"\\q\"", "after the backslash"},
        {"\"\\u12\"", "four hexadecimal digits"},
        {"\"\\ud800\"", "a surrogate"},
        {"''a''", "a line break after"},
        {"''\na", "never closed with"},
        {"`a\n`", "a closing backtick"},
        {"007", "cannot start with 0"},
        {"0x", "expected a digit"},
        {"0x\"abc\"", "another hexadecimal digit"},
        {"0x\"zz\"", "a closing"},
        {"1e999", "too large for a Double"},
        {"2023-02-29", "no such date"},
        {"24:00:00", "no such date"},
        {"2000-01-01T1", "a time as hh:mm:ss"},
        {"x@y", "`@` needs a natural number"},
        {"1\r", "not with CR alone"},
        {"./a sha256:abcd", "64 hexadecimal digits"},
        {"./a as Json", "Text, Bytes or Location"},
        {"./\"a", "a file name"},
        {"https://[1::2::3]/a", "not an IPv6 address"},
        {"https://-/a", "a host name"},
        {"env:\"a=b\"", "the name of an environment variable"},
    };
    test_dhall_failures(samples, ABP_COUNT(samples));
}

Test(dhall_parse, how_an_editor_saved_the_file_does_not_matter_or_is_named)
{
    cr_expect_str_eq(test_dhall(NULL, abp_span_of("\xef\xbb\xbf-- c\r\n''\r\n a\r\n\r\n ''\r\n")),
                     "'a\\n\\n'");
    cr_expect(strstr(test_dhall(NULL, (abp_span){"\xff\xfe"
                                                 "1\0",
                                                 4}),
                     "UTF-16"));
    cr_expect(strstr(test_dhall(NULL, (abp_span){"1\0", 2}), "UTF-16"));
    cr_expect(strstr(test_dhall(NULL, abp_span_of("\"caf\xe9\"")), "1:5: this byte is not UTF-8"));
    cr_expect(strstr(test_dhall(NULL, abp_span_of("1 -- \x1b")), "U+001B"));
}
