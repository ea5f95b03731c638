/* base64url, integers, timestamps and UTF-8. */
#include "base/base64url.h"
#include "base/timestamp.h"
#include "base/utf8.h"
#include "support/table.h"

#include <inttypes.h>

static const char *decoded(const char *text)
{
    size_t size = ABP_BASE64URL_DECODED_SIZE(strlen(text));
    unsigned char *bytes = abp_arena_array(test_arena(), size + 1, 1);
    abp_code fault = abp_base64url_decode(abp_span_of(text), bytes);
    if (fault != ABP_NO_CODE)
        return abp_code_name(fault);
    char *again = abp_arena_array(test_arena(), ABP_BASE64URL_SIZE(size) + 1, 1);
    abp_base64url_encode(bytes, size, again);
    cr_expect_str_eq(again, text);
    return (const char *)bytes;
}

Test(base64url, has_one_spelling_for_each_vector_of_rfc_4648)
{
    const test_row rows[] = {
        {"", ""},
        {"Zg", "f"},
        {"Zm8", "fo"},
        {"Zm9v", "foo"},
        {"Zm9vYg", "foob"},
        {"Zm9vYmFy", "foobar"},
        {"-_8", "\xFB\xFF"},
        {"Zg==", "base64url_padded"},
        {"Zh", "base64url_invalid"},
        {"Zm9", "base64url_invalid"},
        {"Zm9vA", "base64url_invalid"},
    };
    test_rows(decoded, rows, ABP_COUNT(rows));
}

Test(base64url, takes_64_of_the_256_bytes_as_digits)
{
    for (int c = 0; c < 256; c++) {
        char text[] = {'A', 'A', 'A', (char)c};
        unsigned char bytes[3];
        bool is_digit = abp_is_letter(text[3]) || abp_is_digit(text[3]) || c == '-' || c == '_';
        cr_assert_eq(abp_base64url_decode_exactly((abp_span){text, 4}, bytes, 3), is_digit);
    }
}

Test(base64url, judges_a_spelling_as_decoding_it_does)
{
    for (size_t size = 1; size <= 6; size++) {
        for (size_t place = 0; place < ABP_BASE64URL_SIZE(size) * 256; place++) {
            char text[] = "AAAAAAAA";
            unsigned char bytes[6];
            abp_span spelling = {text, ABP_BASE64URL_SIZE(size)};
            text[place / 256] = (char)(place % 256);
            cr_assert_eq(abp_base64url_spells(spelling, size),
                         abp_base64url_decode_exactly(spelling, bytes, size));
            cr_assert_not(abp_base64url_spells(spelling, size + 1));
        }
    }
}

Test(buffer, writes_an_integer_as_printf_does)
{
    const int64_t values[] = {0, 9, 10, -1, -10, INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < ABP_COUNT(values); i++) {
        abp_buffer out = {.arena = test_arena()};
        abp_buffer_add_integer(&out, values[i]);
        cr_expect_str_eq(abp_buffer_text(&out), test_format("%" PRId64, values[i]));
    }
}

static const char *seconds_of(const char *text)
{
    int64_t seconds;
    return abp_timestamp_parse(abp_span_of(text), &seconds) ? test_format("%" PRId64, seconds)
                                                            : "no";
}

/* The seconds are those of timegm(). */
Test(timestamp, is_a_real_second_in_one_form)
{
    const test_row rows[] = {
        {"1970-01-01T00:00:00Z", "0"},
        {"2000-02-29T23:59:59Z", "951868799"},
        {"9999-12-31T23:59:59Z", "253402300799"},
        {"1900-03-01T00:00:00Z", "-2203891200"},
        {"0000-02-29T00:00:00Z", "-62162121600"},
        {"1900-02-29T00:00:00Z", "no"},
        {"2025-02-29T00:00:00Z", "no"},
        {"2024-04-31T00:00:00Z", "no"},
        {"2024-12-32T00:00:00Z", "no"},
        {"2024-13-01T00:00:00Z", "no"},
        {"2024-00-01T00:00:00Z", "no"},
        {"2024-01-00T00:00:00Z", "no"},
        {"2024-01-01T24:00:00Z", "no"},
        {"2024-01-01T00:60:00Z", "no"},
        {"2016-12-31T23:59:60Z", "no"},
        {"2024-01-01t00:00:00Z", "no"},
        {"2024-01-01T00:00:00z", "no"},
        {"2024-01-01T00:00:00.0Z", "no"},
        {"2024-01-01T00:00:00+00:00", "no"},
        {"-024-01-01T00:00:00Z", "no"},
        {"", "no"},
    };
    test_rows(seconds_of, rows, ABP_COUNT(rows));
}

static abp_span encoded(uint32_t code_point, char out[ABP_UTF8_MAX])
{
    return (abp_span){out, abp_utf8_encode(code_point, out)};
}

Test(utf8, reads_back_every_scalar_value_and_no_surrogate)
{
    for (uint32_t c = 0; c <= 0x10FFFF; c++) {
        char bytes[ABP_UTF8_MAX];
        uint32_t read = 0;
        abp_span text = encoded(c, bytes);
        bool same = abp_utf8_decode(text, &read) == text.size && read == c;
        if (same == (c >= 0xD800 && c <= 0xDFFF) ||
            abp_utf8_decode((abp_span){bytes, text.size - 1}, &read))
            cr_assert_fail("U+%04" PRIX32, c);
    }
}

Test(utf8, is_compared_as_utf16_would_be)
{
    static const uint32_t rising[] = {0,      'a',     0x7F,    0x80,     0x7FF,  0x800,
                                      0xD7FF, 0x10000, 0x1F600, 0x10FFFF, 0xE000, 0xFFFF};
    for (size_t i = 0; i < ABP_COUNT(rising); i++) {
        for (size_t j = 0; j < ABP_COUNT(rising); j++) {
            char a[ABP_UTF8_MAX];
            char b[ABP_UTF8_MAX];
            int order = abp_utf16_compare(encoded(rising[i], a), encoded(rising[j], b));
            cr_assert((order < 0) == (i < j) && (order > 0) == (i > j));
        }
    }
}

Test(utf8, counts_columns_in_characters)
{
    abp_span text = abp_span_of("a\r\n\xC3\xA9\xF0\x9F\x98\x80z");
    abp_place place = abp_place_of(text, 9);
    cr_expect(place.line == 2 && place.column == 3);
    cr_expect_eq(abp_place_of(text, SIZE_MAX).column, 4);
}

Test(utf8, trims_whole_characters_at_the_ends_only)
{
    const char *const cases[][2] = {
        {"", ""},
        {" \t\r\n\u00A0\u3000", ""},
        {"\u2003a \u00E9\u202F", "a \u00E9"},
        {" \u00E0 ", "\u00E0"},        /* which ends in the last byte of U+00A0 */
        {"\u200B\xA0 ", "\u200B\xA0"}, /* neither is a space separator */
    };
    for (size_t i = 0; i < ABP_COUNT(cases); i++)
        cr_expect(
            abp_span_is(abp_utf8_trim(abp_span_of(cases[i][0]), abp_is_white_space), cases[i][1]),
            "%zu", i);
}

Test(timestamp, is_written_as_it_is_read)
{
    uint64_t state = 1;
    cr_expect_str_eq(abp_timestamp_text(test_arena(), 951868799), "2000-02-29T23:59:59Z");
    for (int i = 0; i < 2000; i++) {
        int64_t read = 0;
        int64_t time = i < 2 ? (i ? ABP_LATEST_TIME : ABP_EARLIEST_TIME)
                             : (int64_t)test_draw(&state, 2900000) * 86399;
        if (!abp_timestamp_parse(abp_span_of(abp_timestamp_text(test_arena(), time)), &read) ||
            read != time)
            cr_assert_fail("%lld", (long long)time);
    }
}

Test(span, is_ordered_as_strcmp_orders_it)
{
    uint64_t state = 1;
    for (int i = 0; i < 20000; i++) {
        char texts[2][24] = {""};
        for (int side = 0; side < 2; side++)
            for (size_t at = test_draw(&state, sizeof *texts); at-- > 0;)
                texts[side][at] = test_draw(&state, 16) ? 'a' : '\xE9';
        int order = abp_span_compare(abp_span_of(texts[0]), abp_span_of(texts[1]));
        int expected = strcmp(texts[0], texts[1]);
        if ((order < 0) != (expected < 0) || (order > 0) != (expected > 0))
            cr_assert_fail("%s and %s", texts[0], texts[1]);
    }
}
