/* Finding the next byte of a JSON string that needs a look. All vector code is in this file. */
#ifndef ABP_JSON_SCAN_H
#define ABP_JSON_SCAN_H

#include "base/span.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* The first quote, backslash, control or non-ASCII byte at or after `at`, or else `end`. */
static inline const char *abp_scan_plain_scalar(const char *at, const char *end)
{
    while (at < end && (signed char)*at >= 0x20 && *at != '"' && *at != '\\')
        at++;
    return at;
}

static inline const char *abp_scan_plain(const char *at, const char *end)
{
#ifdef __SSE2__
    for (; end - at >= 16; at += 16) {
        __m128i bytes = _mm_loadu_si128((const void *)at);
        __m128i marks = _mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('"')),
                                     _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\')));
        marks = _mm_or_si128(marks, _mm_cmplt_epi8(bytes, _mm_set1_epi8(0x20)));
        unsigned found = (unsigned)_mm_movemask_epi8(marks);
        if (found)
            return at + __builtin_ctz(found);
    }
#endif
    return abp_scan_plain_scalar(at, end);
}

#endif
