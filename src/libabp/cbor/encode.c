#include "cbor/encode.h"

#include <cbor.h>
#include <float.h>
#include <math.h>

/* An initial byte and a 64-bit argument. */
enum { HEAD_SIZE = 9 };

/* IEEE 754 binary16. */
enum {
    HALF_HEAD = 0xf9,
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7c00,
    HALF_NAN = 0x7e00,
    HALF_FRACTION_BITS = 10,
    HALF_MIN_EXPONENT = -14,
    HALF_MAX = 65504,
};

void abp_cbor_put_unsigned(abp_buffer *out, uint64_t value)
{
    unsigned char head[HEAD_SIZE];
    abp_buffer_add(out, head, cbor_encode_uint(value, head, sizeof head));
}

void abp_cbor_put_negative(abp_buffer *out, uint64_t argument)
{
    unsigned char head[HEAD_SIZE];
    abp_buffer_add(out, head, cbor_encode_negint(argument, head, sizeof head));
}

void abp_cbor_put_integer(abp_buffer *out, int64_t value)
{
    if (value < 0)
        abp_cbor_put_negative(out, (uint64_t)(-1 - value));
    else
        abp_cbor_put_unsigned(out, (uint64_t)value);
}

void abp_cbor_put_bytes(abp_buffer *out, abp_span bytes)
{
    unsigned char head[HEAD_SIZE];
    abp_buffer_add(out, head, cbor_encode_bytestring_start(bytes.size, head, sizeof head));
    abp_buffer_add_span(out, bytes);
}

void abp_cbor_put_string(abp_buffer *out, abp_span utf8)
{
    unsigned char head[HEAD_SIZE];
    abp_buffer_add(out, head, cbor_encode_string_start(utf8.size, head, sizeof head));
    abp_buffer_add_span(out, utf8);
}

void abp_cbor_put_bool(abp_buffer *out, bool value)
{
    unsigned char head[HEAD_SIZE];
    abp_buffer_add(out, head, cbor_encode_bool(value, head, sizeof head));
}

void abp_cbor_put_null(abp_buffer *out)
{
    unsigned char head[HEAD_SIZE];
    abp_buffer_add(out, head, cbor_encode_null(head, sizeof head));
}

/* The binary16 bits of `value`, or -1 if it has none. libcbor 0.8 corrupts most subnormals. */
static int half_bits(double value)
{
    int sign = signbit(value) ? HALF_SIGN : 0;
    double magnitude = fabs(value);
    if (isnan(value))
        return HALF_NAN;
    if (isinf(value))
        return sign | HALF_INFINITY;
    if (magnitude > (double)HALF_MAX)
        return -1;
    int exponent = magnitude < ldexp(1, HALF_MIN_EXPONENT) ? HALF_MIN_EXPONENT : ilogb(magnitude);
    double significand = ldexp(magnitude, HALF_FRACTION_BITS - exponent);
    if (significand != floor(significand))
        return -1;
    /* The leading bit of a normal number's significand carries into the exponent field. */
    return sign | (((exponent - HALF_MIN_EXPONENT) << HALF_FRACTION_BITS) + (int)significand);
}

void abp_cbor_put_float(abp_buffer *out, double value)
{
    unsigned char head[HEAD_SIZE];
    int half = half_bits(value);
    if (half >= 0)
        abp_buffer_add(out, (uint8_t[]){HALF_HEAD, (uint8_t)(half >> 8), (uint8_t)half}, 3);
    else if (fabs(value) <= FLT_MAX && (float)value == value)
        abp_buffer_add(out, head, cbor_encode_single((float)value, head, sizeof head));
    else
        abp_buffer_add(out, head, cbor_encode_double(value, head, sizeof head));
}

void abp_cbor_put_array(abp_buffer *out, size_t items)
{
    unsigned char head[HEAD_SIZE];
    abp_buffer_add(out, head, cbor_encode_array_start(items, head, sizeof head));
}

void abp_cbor_put_map(abp_buffer *out, size_t pairs)
{
    unsigned char head[HEAD_SIZE];
    abp_buffer_add(out, head, cbor_encode_map_start(pairs, head, sizeof head));
}

void abp_cbor_put_tag(abp_buffer *out, uint64_t tag)
{
    unsigned char head[HEAD_SIZE];
    abp_buffer_add(out, head, cbor_encode_tag(tag, head, sizeof head));
}
