#include "formats/dhall/number.h"

#include "json/number.h"

#include <math.h>
#include <openssl/bn.h>
#include <stdlib.h>

/* Multiplying and printing are quadratic, so numbers stop at 32,768 bits. */
enum { MAX_BYTES = 4096, CALL_STEPS = 16, HUGE_EXPONENT = 100000000 };

static void spend_on(dhall *d, size_t bytes)
{
    dhall_spend(d, CALL_STEPS + bytes + bytes * bytes / 512);
}

static _Noreturn void refuse_size(dhall *d)
{
    dhall_fail(d, DHALL_LIMIT, 0, "a number is larger than the limit of %d bits", MAX_BYTES * 8);
}

abp_span magnitude_of_bytes(dhall *d, abp_span big_endian)
{
    while (big_endian.size && big_endian.data[0] == 0)
        big_endian = abp_span_after(big_endian, 1);
    if (big_endian.size > MAX_BYTES)
        refuse_size(d);
    return big_endian;
}

abp_span magnitude_of(dhall *d, uint64_t value)
{
    unsigned char *bytes = dhall_alloc(d, sizeof value, 1);
    for (size_t i = sizeof value; i-- > 0; value >>= 8)
        bytes[i] = (unsigned char)value;
    return magnitude_of_bytes(d, (abp_span){(const char *)bytes, sizeof value});
}

uint64_t magnitude_clamp(abp_span magnitude)
{
    uint64_t value = 0;
    if (magnitude.size > sizeof value)
        return UINT64_MAX;
    for (size_t i = 0; i < magnitude.size; i++)
        value = value << 8 | (unsigned char)magnitude.data[i];
    return value;
}

static BIGNUM *to_bignum(abp_span magnitude)
{
    return BN_bin2bn((const unsigned char *)magnitude.data, (int)magnitude.size, NULL);
}

/* Frees `number` before anything can fail. */
static abp_span take_bignum(dhall *d, BIGNUM *number, bool computed)
{
    size_t size = computed && !BN_is_negative(number) ? (size_t)BN_num_bytes(number) : 0;
    unsigned char *bytes = computed ? abp_arena_alloc(&d->arena, size) : NULL;
    if (bytes && size)
        BN_bn2bin(number, bytes);
    BN_free(number);
    if (!bytes)
        dhall_fail(d, computed ? DHALL_LIMIT : DHALL_NO_MEMORY, 0, "out of memory");
    return magnitude_of_bytes(d, (abp_span){(const char *)bytes, size});
}

static bool multiply(BIGNUM *product, const BIGNUM *factor)
{
    BN_CTX *context = BN_CTX_new();
    bool computed = context && BN_mul(product, product, factor, context);
    BN_CTX_free(context);
    return computed;
}

abp_span magnitude_compute(dhall *d, magnitude_operation operation, abp_span a, abp_span b)
{
    spend_on(d, a.size + b.size);
    BIGNUM *left = to_bignum(a);
    BIGNUM *right = to_bignum(b);
    bool computed = left && right &&
                    (operation == MAGNITUDE_ADD        ? BN_add(left, left, right)
                     : operation == MAGNITUDE_SUBTRACT ? BN_sub(left, left, right)
                                                       : multiply(left, right));
    BN_free(right);
    return take_bignum(d, left, computed);
}

abp_span magnitude_read(dhall *d, abp_span digits, int base)
{
    while (digits.size && digits.data[0] == '0')
        digits = abp_span_after(digits, 1);
    if (digits.size > (size_t)MAX_BYTES * 8)
        refuse_size(d);
    dhall_spend(d, CALL_STEPS + digits.size + digits.size * digits.size / 512);
    BIGNUM *number = BN_new();
    bool computed = number != NULL;
    for (size_t i = 0; computed && i < digits.size; i++)
        computed = BN_mul_word(number, (BN_ULONG)base) &&
                   BN_add_word(number, (BN_ULONG)abp_hex_value(digits.data[i]));
    return take_bignum(d, number, computed);
}

abp_span magnitude_write(dhall *d, abp_span magnitude)
{
    spend_on(d, 2 * magnitude.size);
    BIGNUM *number = to_bignum(magnitude);
    char *digits = number ? BN_bn2dec(number) : NULL;
    BN_free(number);
    if (!digits)
        dhall_fail(d, DHALL_NO_MEMORY, 0, "out of memory");
    abp_span copy = abp_arena_copy(&d->arena, abp_span_of(digits));
    OPENSSL_free(digits);
    dhall_spend(d, 1);
    return copy;
}

/* Appends the sign and digits of a decimal literal, and returns the power of ten that they lack. */
static long split_decimal(abp_span literal, abp_buffer *digits)
{
    long scale = 0;
    bool in_fraction = false;
    size_t at = 0;
    for (; at < literal.size && !abp_is_letter(literal.data[at]); at++) {
        scale -= in_fraction;
        if (literal.data[at] == '.')
            in_fraction = true;
        else
            abp_buffer_add_char(digits, literal.data[at]);
    }
    long exponent = 0;
    bool negative = false;
    for (; at < literal.size; at++) {
        negative |= literal.data[at] == '-';
        if (abp_is_digit(literal.data[at]) && exponent < HUGE_EXPONENT)
            exponent = exponent * 10 + (literal.data[at] - '0');
    }
    return scale + (negative ? -exponent : exponent);
}

/* strtod() takes its radix point from the locale, so it is given text without one. */
double dhall_double_read(dhall *d, abp_span literal)
{
    abp_buffer text = dhall_buffer(d);
    long exponent = split_decimal(literal, &text);
    abp_buffer_printf(&text, "e%ld", exponent);
    return strtod(dhall_finish(d, &text).data, NULL);
}

/* The layout is that of Haskell's `show`: plain from 0.1 up to 10^7, and otherwise d.ddde±n. */
abp_span dhall_double_write(dhall *d, double value)
{
    if (isnan(value))
        return abp_span_of("NaN");
    if (isinf(value))
        return abp_span_of(value < 0 ? "-Infinity" : "Infinity");
    dhall_spend(d, (size_t)CALL_STEPS * 16);
    char room[ABP_NUMBER_SIZE];
    abp_span shortest = abp_number_write(fabs(value), room);
    abp_buffer out = dhall_buffer(d);
    abp_buffer_add_text(&out, signbit(value) ? "-" : "");
    if (value == 0 || (fabs(value) >= 0.1 && fabs(value) < 1e7)) {
        abp_buffer_printf(&out, "%s%s", room, strchr(room, '.') ? "" : ".0");
        return dhall_finish(d, &out);
    }
    abp_buffer buffer = dhall_buffer(d);
    long exponent = split_decimal(shortest, &buffer);
    const char *digits = dhall_finish(d, &buffer).data;
    digits += strspn(digits, "0");
    int count = (int)strlen(digits);
    exponent += count - 1;
    while (count > 1 && digits[count - 1] == '0')
        count--;
    abp_buffer_printf(&out, "%c.%.*s%se%ld", digits[0], count - 1, digits + 1, count > 1 ? "" : "0",
                      exponent);
    return dhall_finish(d, &out);
}
