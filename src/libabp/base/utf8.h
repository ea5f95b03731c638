/* UTF-8 (RFC 3629), and places in text as people count them. */
#ifndef ABP_BASE_UTF8_H
#define ABP_BASE_UTF8_H

#include "abp/abp.h"
#include "base/span.h"

enum { ABP_UTF8_MAX = 4 };

static inline bool abp_utf8_continues(unsigned char byte)
{
    return (byte & 0xC0) == 0x80;
}

/* Reads the character that starts `text`. Returns its size, or 0 if there is no valid one. */
static inline size_t abp_utf8_decode(abp_span text, uint32_t *code_point)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text.data;
    if (text.size == 0)
        return 0;
    if (bytes[0] < 0x80) {
        *code_point = bytes[0];
        return 1;
    }
    size_t size = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || size > text.size)
        return 0;
    uint32_t value = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if (!abp_utf8_continues(bytes[i]))
            return 0;
        value = value << 6 | (bytes[i] & 0x3FU);
    }
    if (value < least[size] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF))
        return 0;
    *code_point = value;
    return size;
}

/* Writes a Unicode scalar value and returns its size. */
size_t abp_utf8_encode(uint32_t code_point, char out[ABP_UTF8_MAX]);

/* The size of the longest valid beginning: text.size if all of it is UTF-8. */
size_t abp_utf8_valid_size(abp_span text);

/* The number of characters in valid text. */
size_t abp_utf8_count(abp_span text);

/* For files that people type: the text without the byte order mark that an editor may add. */
abp_span abp_utf8_skip_bom(abp_span text);

typedef bool abp_character_class(uint32_t code_point);

/* ASCII's white space and Unicode's space separators (Zs). */
abp_character_class abp_is_white_space;

/* The text without the characters of a class at its start, or at both its ends. */
abp_span abp_utf8_skip(abp_span text, abp_character_class *skipped);
abp_span abp_utf8_trim(abp_span text, abp_character_class *skipped);

/*
 * The order of UTF-16 code units, by which RFC 8785 §3.2.3 sorts names. It is that of the bytes,
 * except that U+E000 to U+FFFF, which start with 0xEE or 0xEF, come after every surrogate pair.
 */
static inline int abp_utf16_compare(abp_span a, abp_span b)
{
    size_t shared = a.size < b.size ? a.size : b.size;
    for (size_t i = 0; i < shared; i++) {
        int left = (unsigned char)a.data[i];
        int right = (unsigned char)b.data[i];
        if (left == right)
            continue;
        bool is_reversed =
            !ABP_USUALLY(left < 0xEE) && right >= 0xEE && (left < 0xF0) != (right < 0xF0);
        return is_reversed ? right - left : left - right;
    }
    return (a.size > b.size) - (a.size < b.size);
}

/* An ASCII first byte usually decides. */
ABP_HOT bool abp_utf16_precedes(abp_span a, abp_span b)
{
    return (a.size && b.size && (signed char)a.data[0] >= 0 &&
            (signed char)a.data[0] < (signed char)b.data[0]) ||
           abp_utf16_compare(a, b) < 0;
}

/* A line ends at LF; a column is a character, which a byte order mark is not. */
abp_place abp_place_of(abp_span text, size_t offset);

#endif
