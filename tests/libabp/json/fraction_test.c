/* The integer shortcut for fractions, against the C library's conversions. */
#include "json/number.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>

#ifdef __SIZEOF_INT128__ /* which the shortcut needs */

static bool is_canonical(abp_span lexeme)
{
    char text[ABP_NUMBER_SIZE];
    return abp_span_equal(lexeme, abp_number_write(abp_number_read(lexeme), text));
}

/* Tries a double in 16 and 17 digits, each with every last digit. Returns how many were taken. */
static size_t try_spellings(double value)
{
    size_t taken = 0;
    for (int digits = 16; digits <= 17; digits++) {
        char text[ABP_MAX_LEXEME];
        int places = digits - 1 - (int)floor(log10(value));
        size_t size = (size_t)snprintf(text, sizeof text, "%.*f", places, value);
        for (char last = '0'; places > 0 && last <= '9'; last++) {
            text[size - 1] = last;
            if (abp_number_is_plain_fraction((abp_span){text, size})) {
                cr_assert(is_canonical((abp_span){text, size}), "%s is not canonical", text);
                taken++;
            }
        }
    }
    return taken;
}

Test(fraction, the_shortcut_takes_only_canonical_spellings_and_most_of_them)
{
    enum { TRIES = 20000 };
    uint64_t state = 8785;
    size_t taken = 0;
    for (size_t i = 0; i < TRIES; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        taken +=
            try_spellings(ldexp((double)(state >> 11 | UINT64_C(1) << 52), (int)(i % 74) - 73));
    }
    cr_assert_gt(taken, TRIES / 2);
}

Test(fraction, the_shortcut_is_right_beside_powers_of_two_and_ten)
{
    size_t taken = 0;
    for (int exponent = -21; exponent < 54; exponent++) {
        const double edges[] = {ldexp(1, exponent), pow(10, exponent % 16)};
        for (size_t i = 0; i < ABP_COUNT(edges); i++)
            taken += try_spellings(edges[i]) + try_spellings(nextafter(edges[i], 0)) +
                     try_spellings(nextafter(edges[i], INFINITY));
    }
    cr_assert_gt(taken, 0);
}

#endif
