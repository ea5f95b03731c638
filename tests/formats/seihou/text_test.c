#include "formats/seihou/text.h"
#include "support/fixture.h"

Test(seihou_text, conditions_follow_their_grammar)
{
    static const char *const good[] = {
        "true",
        " !IsSet a.b_c-1 ",
        "Eq a b&&(false||!(Eq a \"x ) y\"))",
        "Eq a -1\n",
    };
    static const char *const bad[] = {
        "",         "a == 1", "IsSet", "IsSet(a)", "IsSet 1a",     "Eq a", "Eq a \"b",
        "Eq a b c", "(true",  "true)", "true &&",  "true & false", "True", "!",
    };
    for (size_t i = 0; i < ABP_COUNT(good); i++)
        cr_expect(seihou_is_condition(abp_span_of(good[i])), "%s", good[i]);
    for (size_t i = 0; i < ABP_COUNT(bad); i++)
        cr_expect_not(seihou_is_condition(abp_span_of(bad[i])), "%s", bad[i]);
}

Test(seihou_text, values_are_coerced_as_seihou_does)
{
    static const struct {
        const char *type, *text, *value;
    } samples[] = {
        {"TEXT", " a ", " a "},
        {"bool", "\xc2\xa0YES ", "true"},
        {"bool", "0", "false"},
        {"bool", "on", NULL},
        {"int", " -012 ", "-12"},
        {"int", "((0xFf))", "255"},
        {"int", "-0o17", "-15"},
        {"int", "9223372036854775808", "-9223372036854775808"},
        {"int", "18446744073709551617", "1"},
        {"int", "+1", NULL},
        {"int", "(1", NULL},
        {"int", "1.0", NULL},
        {"int", "0x", NULL},
        {"int", "", NULL},
        {"List Text", " a, b c,,", "a,b c,,"},
        {"list text", "", ""},
        {"list int", "1", NULL},
        {"list float", "1", NULL},
        {"choice", "a", "a"},
    };
    for (size_t i = 0; i < ABP_COUNT(samples); i++) {
        seihou_type type;
        cr_assert(seihou_read_type(abp_span_of(samples[i].type), &type));
        abp_span value = seihou_coerce(test_arena(), type, abp_span_of(samples[i].text));
        cr_expect(samples[i].value ? value.data && abp_span_is(value, samples[i].value)
                                   : !value.data,
                  "%s as %s", samples[i].text, samples[i].type);
    }
}

Test(seihou_text, versions_compare_by_number_with_zeros_added)
{
    cr_expect_lt(seihou_compare_versions(abp_span_of("1.9"), abp_span_of("1.10")), 0);
    cr_expect_eq(seihou_compare_versions(abp_span_of("2.0.00"), abp_span_of("02")), 0);
    cr_expect_gt(seihou_compare_versions(abp_span_of("2.0.1"), abp_span_of("2")), 0);
    static const char *const bad[] = {"", "v1", "1.", ".1", "1..2", "1.0-rc1", " 1"};
    for (size_t i = 0; i < ABP_COUNT(bad); i++)
        cr_expect_not(seihou_is_version(abp_span_of(bad[i])), "%s", bad[i]);
}

Test(seihou_text, unicode_spaces_are_blank_but_a_zero_width_space_is_not)
{
    cr_expect(seihou_is_blank(abp_span_of(" \t\r\n\xe3\x80\x80\xe2\x80\x83")));
    cr_expect_not(seihou_is_blank(abp_span_of("\xe2\x80\x8b")));
    cr_expect_str_eq(test_text(seihou_trim(abp_span_of(" \xc3\xa0 \xc3\xa0\xc2\xa0"))),
                     "\xc3\xa0 \xc3\xa0");
}
