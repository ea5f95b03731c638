#include "support/fixture.h"
#include "json/number.h"

/* RFC 8785, Appendix B. */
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
