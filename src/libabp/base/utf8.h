/* UTF-8 (RFC 3629), and places in text as people count them. */
#ifndef ABP_BASE_UTF8_H
#define ABP_BASE_UTF8_H

#include "base/span.h"

enum { ABP_UTF8_MAX = 4 };

/* Reads the character that starts `text`. Returns its size, or 0 if there is no valid one. */
size_t abp_utf8_decode(abp_span text, uint32_t *code_point);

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

/* Both count from 1. A line ends at LF; a column is a character. */
typedef struct abp_place {
    size_t line;
    size_t column;
} abp_place;

abp_place abp_place_of(abp_span text, size_t offset);

#endif
