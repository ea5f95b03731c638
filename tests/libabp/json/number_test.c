#include "support/fixture.h"
#include "json/canonical.h"
#include "json/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* RFC 8785, Appendix B; then powers of two and subnormals as CPython prints them. */
static const struct {
    uint64_t bits;
    const char *text;
} samples[] = {
    {0x0000000000000000, "0"},
    {0x8000000000000000, "0"},
    {0x0000000000000001, "5e-324"},
    {0x8000000000000001, "-5e-324"},
    {0x7fefffffffffffff, "1.7976931348623157e+308"},
    {0x4340000000000000, "9007199254740992"},
    {0x4430000000000000, "295147905179352830000"},
    {0x44b52d02c7e14af5, "9.999999999999997e+22"},
    {0x44b52d02c7e14af6, "1e+23"},
    {0x444b1ae4d6e2ef4f, "999999999999999900000"},
    {0x444b1ae4d6e2ef50, "1e+21"},
    {0x3eb0c6f7a0b5ed8c, "9.999999999999997e-7"},
    {0x3eb0c6f7a0b5ed8d, "0.000001"},
    {0x41b3de4355555554, "333333333.33333325"},
    {0xbecbf647612f3696, "-0.0000033333333333333333"},
    {0x43143ff3c1cb0959, "1424953923781206.2"},
    {0xffefffffffffffff, "-1.7976931348623157e+308"},
    {0xc340000000000000, "-9007199254740992"},
    {0x44b52d02c7e14af7, "1.0000000000000001e+23"},
    {0x444b1ae4d6e2ef4e, "999999999999999700000"},
    {0x41b3de4355555553, "333333333.3333332"},
    {0x41b3de4355555555, "333333333.3333333"},
    {0x41b3de4355555556, "333333333.3333334"},
    {0x41b3de4355555557, "333333333.33333343"},
    {0x000fffffffffffff, "2.225073858507201e-308"},
    {0x0000000000000002, "1e-323"},
    {0x0008000000000000, "1.1125369292536007e-308"},
    {0x0010000000000000, "2.2250738585072014e-308"},
    {0x0060000000000000, "7.120236347223045e-307"},
    {0x3d30000000000000, "5.684341886080802e-14"},
    {0x3e70000000000000, "5.960464477539063e-8"},
    {0x4580000000000000, "6.189700196426902e+26"},
    {0x7cf0000000000000, "6.386688990511104e+293"},
    {0x7fe0000000000000, "8.98846567431158e+307"},
};

Test(number, is_written_and_read_as_rfc_8785_shows)
{
    for (size_t i = 0; i < ABP_COUNT(samples); i++) {
        double value;
        char text[ABP_NUMBER_SIZE];
        memcpy(&value, &samples[i].bits, sizeof value);
        cr_expect_str_eq(abp_number_write(value, text).data, samples[i].text);
        cr_expect(abp_number_read(abp_span_of(samples[i].text)) == value, "%s", samples[i].text);
    }
}

static size_t significant_digits(const char *text)
{
    size_t count = 0;
    size_t zeros = 0;
    for (; *text && *text != 'e'; text++) {
        zeros += count && *text == '0';
        if (*text >= '1' && *text <= '9') {
            count += zeros + 1;
            zeros = 0;
        }
    }
    return count;
}

/* The C library is the judge: the text reads back, and one digit fewer does not. */
static void expect_shortest(double value)
{
    char text[ABP_NUMBER_SIZE];
    char shorter[400];
    abp_document document;
    abp_span written = abp_number_write(value, text);
    int digits = (int)significant_digits(text);
    snprintf(shorter, sizeof shorter, "%.*e", digits > 1 ? digits - 2 : 0, value);
    if (strtod(text, NULL) != value || abp_number_read(written) != value ||
        (digits > 1 && strtod(shorter, NULL) == value) ||
        !abp_json_parse_canonical(test_pass(), written, &abp_protocol_limits, &document))
        cr_expect_fail("%a is written as %s", value, text);
}

Test(number, is_shortest_at_and_around_every_power_of_two)
{
    for (int exponent = -1073; exponent <= 1023; exponent++) {
        double power = ldexp(1, exponent);
        expect_shortest(nextafter(power, 0));
        expect_shortest(power);
        expect_shortest(-nextafter(power, INFINITY));
    }
}

Test(number, is_shortest_for_everyday_fractions)
{
    for (int i = 1; i < 2000; i++) {
        expect_shortest(i / 1000.0);
        expect_shortest(i / 7.0);
        expect_shortest(i * 1e-9);
    }
}

Test(number, is_shortest_for_subnormals_of_every_width)
{
    for (int exponent = -323; exponent <= -308; exponent++) {
        for (int digits = 1; digits < 200; digits++) {
            char text[ABP_NUMBER_SIZE];
            snprintf(text, sizeof text, "%de%d", digits, exponent);
            double value = strtod(text, NULL);
            expect_shortest(value);
            expect_shortest(nextafter(value, INFINITY));
        }
    }
}
