/* The expected bytes are those of RFC 8949, Appendix A, or follow from its §3 and Appendix D. */
#include "cbor/encode.h"
#include "support/fixture.h"

#include <math.h>

/* What was written, in hexadecimal. The buffer is left empty. */
static const char *take_hex(abp_buffer *out)
{
    abp_buffer hex = {.arena = test_arena()};
    for (size_t i = 0; i < out->size; i++)
        abp_buffer_printf(&hex, "%02x", (unsigned char)out->data[i]);
    out->size = 0;
    return abp_buffer_text(&hex);
}

Test(cbor_encode, integers_take_the_shortest_head)
{
    static const struct {
        int64_t value;
        const char *hex;
    } samples[] = {
        {0, "00"},
        {23, "17"},
        {24, "1818"},
        {1000, "1903e8"},
        {1000000, "1a000f4240"},
        {1000000000000, "1b000000e8d4a51000"},
        {-1, "20"},
        {-100, "3863"},
        {-1000, "3903e7"},
        {INT64_MIN, "3b7fffffffffffffff"},
    };
    abp_buffer out = {.arena = test_arena()};
    for (size_t i = 0; i < ABP_COUNT(samples); i++) {
        abp_cbor_put_integer(&out, samples[i].value);
        const char *hex = take_hex(&out);
        cr_expect_str_eq(hex, samples[i].hex);
    }
    abp_cbor_put_unsigned(&out, UINT64_MAX);
    abp_cbor_put_negative(&out, UINT64_MAX);
    cr_expect_str_eq(take_hex(&out), "1bffffffffffffffff3bffffffffffffffff");
}

Test(cbor_encode, floats_take_the_narrowest_exact_width)
{
    static const struct {
        double value;
        const char *hex;
    } samples[] = {
        {0.0, "f90000"},
        {-0.0, "f98000"},
        {1.0, "f93c00"},
        {1.1, "fb3ff199999999999a"},
        {65504.0, "f97bff"},
        {100000.0, "fa47c35000"},
        {3.4028234663852886e+38, "fa7f7fffff"},
        {1.0e+300, "fb7e37e43c8800759c"},
        {0x1p-24, "f90001"},
        {0x1p-25, "fa33000000"},
        {0x1p-14, "f90400"},
        {2049.0, "fa45001000"},
        {-4.0, "f9c400"},
        {INFINITY, "f97c00"},
        {-INFINITY, "f9fc00"},
        {NAN, "f97e00"},
        {-NAN, "f97e00"},
    };
    abp_buffer out = {.arena = test_arena()};
    for (size_t i = 0; i < ABP_COUNT(samples); i++) {
        abp_cbor_put_float(&out, samples[i].value);
        const char *hex = take_hex(&out);
        cr_expect_str_eq(hex, samples[i].hex);
    }
}

Test(cbor_encode, every_finite_half_is_written_as_itself)
{
    abp_buffer out = {.arena = test_arena()};
    int wrong = 0;
    for (int bits = 0; bits < 0x7c00; bits++) {
        int exponent = bits >> 10;
        int fraction = bits & 0x3ff;
        abp_cbor_put_float(&out,
                           exponent ? ldexp(fraction + 1024, exponent - 25) : ldexp(fraction, -24));
        wrong += strcmp(take_hex(&out), abp_format(test_arena(), "f9%04x", bits)) != 0;
    }
    cr_expect_eq(wrong, 0);
}

Test(cbor_encode, containers_and_strings_have_definite_lengths)
{
    abp_buffer out = {.arena = test_arena()};
    abp_cbor_put_map(&out, 1);
    abp_cbor_put_string(&out, abp_span_of("\xc3\xbc"));
    abp_cbor_put_array(&out, 4);
    abp_cbor_put_bool(&out, false);
    abp_cbor_put_bool(&out, true);
    abp_cbor_put_null(&out);
    abp_cbor_put_tag(&out, 23);
    abp_cbor_put_bytes(&out, abp_span_of("\x01\x02\x03\x04"));
    cr_expect_str_eq(take_hex(&out), "a162c3bc84f4f5f6d74401020304");
}
