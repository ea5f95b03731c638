#include "json/number.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Any decimal of SAFE_DIGITS survives a trip through a double; MOST_DIGITS name any double. */
enum { SAFE_DIGITS = 15, MOST_DIGITS = 17, HUGE_EXPONENT = 100000 };

/* digits × 10^exponent */
typedef struct decimal {
    uint64_t digits;
    int exponent;
} decimal;

static int read_exponent(abp_span text)
{
    int magnitude = 0;
    for (size_t i = 0; i < text.size; i++)
        if (abp_is_digit(text.data[i]) && magnitude < HUGE_EXPONENT)
            magnitude = magnitude * 10 + (text.data[i] - '0');
    return abp_span_starts_with(text, "-") ? -magnitude : magnitude;
}

/* strtod() takes its radix point from the locale, so it is given text without one. */
double abp_number_read(abp_span lexeme)
{
    char text[ABP_MAX_LEXEME + 16];
    size_t size = 0;
    size_t at = 0;
    int exponent = 0;
    bool in_fraction = false;
    for (; at < lexeme.size && at < ABP_MAX_LEXEME && !abp_is_letter(lexeme.data[at]); at++) {
        if (lexeme.data[at] == '.') {
            in_fraction = true;
        } else {
            text[size++] = lexeme.data[at];
            exponent -= in_fraction;
        }
    }
    if (at < lexeme.size)
        exponent += read_exponent(abp_span_after(lexeme, at + 1));
    snprintf(text + size, sizeof text - size, "e%d", exponent);
    return strtod(text, NULL);
}

static bool reads_back(decimal candidate, double value)
{
    char text[ABP_NUMBER_SIZE + 8];
    snprintf(text, sizeof text, "%" PRIu64 "e%d", candidate.digits, candidate.exponent);
    return strtod(text, NULL) == value;
}

static decimal round_to(double value, int digits)
{
    char text[2 * ABP_NUMBER_SIZE];
    snprintf(text, sizeof text, "%.*e", digits - 1, value);
    decimal result = {0, 0};
    const char *at = text;
    for (; *at != 'e'; at++)
        if (abp_is_digit(*at))
            result.digits = result.digits * 10 + (uint64_t)(*at - '0');
    result.exponent = read_exponent(abp_span_of(at + 1)) - (digits - 1);
    return result;
}

/*
 * Decimals of this many digits lie further apart than the doubles around the value, so at most one
 * reads back, and any shorter one is that one without its zeros. Ten bits hold three digits.
 */
static int safe_digits(double value)
{
    int bits = ilogb(value) - ilogb(DBL_TRUE_MIN);
    int digits = bits * 3 / 10;
    if (digits > SAFE_DIGITS)
        return SAFE_DIGITS;
    return digits > 0 ? digits : 1;
}

/*
 * A power of two has twice the room above it that it has below, so the next decimal up may read
 * back where the nearest does not.
 */
static decimal shortest(double value)
{
    int unused;
    bool power_of_two = frexp(value, &unused) == 0.5;
    for (int digits = safe_digits(value); digits < MOST_DIGITS; digits++) {
        decimal nearest = round_to(value, digits);
        if (reads_back(nearest, value))
            return nearest;
        decimal above = {nearest.digits + 1, nearest.exponent};
        if (power_of_two && reads_back(above, value))
            return above;
    }
    return round_to(value, MOST_DIGITS);
}

/* ECMA-262 6th edition, §7.1.12.1, steps 6 to 10. */
static int lay_out(decimal number, char *out, size_t room)
{
    static const char zeros[] = "000000000000000000000";
    for (; number.digits % 10 == 0; number.exponent++)
        number.digits /= 10;
    char digits[24];
    int count = snprintf(digits, sizeof digits, "%" PRIu64, number.digits);
    int point = count + number.exponent;
    if (point > 21 || point <= -6)
        return snprintf(out, room, "%c%s%se%+d", digits[0], count > 1 ? "." : "", digits + 1,
                        point - 1);
    if (point >= count)
        return snprintf(out, room, "%s%.*s", digits, point - count, zeros);
    if (point > 0)
        return snprintf(out, room, "%.*s.%s", point, digits, digits + point);
    return snprintf(out, room, "0.%.*s%s", -point, zeros, digits);
}

abp_span abp_number_write(double value, char out[ABP_NUMBER_SIZE])
{
    if (value == 0)
        return (abp_span){memcpy(out, "0", 2), 1};
    size_t sign = value < 0;
    out[0] = '-';
    int size = lay_out(shortest(fabs(value)), out + sign, ABP_NUMBER_SIZE - sign);
    return (abp_span){out, sign + (size_t)size};
}

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 wide;

static wide distance(wide a, wide b)
{
    return a > b ? a - b : b - a;
}

/*
 * Whether digits / 10^places is, beyond doubt, the shortest and closest decimal of its double.
 * All is scaled by 10^places × 2^shift, so that the step between decimals, the step between doubles
 * and the nearest double are integers, and below 2^127. Ties and powers of two are left in doubt.
 */
static bool is_shortest(uint64_t digits, int places)
{
    const wide least_significand = (wide)1 << (DBL_MANT_DIG - 1);
    wide double_step = 1;
    for (int i = 0; i < places; i++)
        double_step *= 10;
    int shift = DBL_MANT_DIG - 1 - ilogb((double)digits / (double)double_step);
    if (shift < 0)
        return false;
    wide decimal_step = (wide)1 << shift;
    wide exact = digits * decimal_step;
    wide significand = (exact + double_step / 2) / double_step;
    wide nearest = significand * double_step;
    wide shorter = (digits - digits % 10) * decimal_step;
    return significand > least_significand && significand < 2 * least_significand &&
           2 * distance(exact, nearest) <
               (decimal_step < double_step ? decimal_step : double_step) &&
           2 * distance(shorter, nearest) > double_step &&
           2 * distance(shorter + 10 * decimal_step, nearest) > double_step;
}
#else
#define is_shortest(digits, places) false
#endif

bool abp_number_is_plain_fraction(abp_span lexeme)
{
    abp_span text = abp_span_after(lexeme, lexeme.data[0] == '-');
    if (text.data[text.size - 1] == '0' || abp_span_starts_with(text, "0.000000"))
        return false;
    uint64_t digits = 0;
    int count = 0;
    int places = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == '.') {
            places = (int)(text.size - i - 1);
        } else if (abp_is_digit(text.data[i]) && count < MOST_DIGITS) {
            digits = digits * 10 + (uint64_t)(text.data[i] - '0');
            count += digits > 0;
        } else {
            return false;
        }
    }
    return places > 0 && (count <= SAFE_DIGITS || is_shortest(digits, places));
}
