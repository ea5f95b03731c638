/*
 * Finding the next byte of a text that needs a look. All vector code is in this file: SSE2 or NEON
 * takes sixteen bytes at a time, and the scalar twin takes the rest. Nothing reads past `end`.
 */
#ifndef ABP_JSON_SCAN_H
#define ABP_JSON_SCAN_H

#include <stdint.h>

/* The first quote, backslash, control or non-ASCII byte at or after `at`, or else `end`. */
static inline const char *abp_scan_plain_scalar(const char *at, const char *end)
{
    while (at < end && (signed char)*at >= 0x20 && *at != '"' && *at != '\\')
        at++;
    return at;
}

/* The first "//" or "--" at or after `at`, or else `end`. Every address and PEM armour has one. */
static inline const char *abp_scan_pair_scalar(const char *at, const char *end)
{
    for (; end - at >= 2; at++)
        if (at[0] == at[1] && (at[0] == '/' || at[0] == '-'))
            return at;
    return end;
}

/* A mask has ABP_MASK_BITS bits for each of sixteen bytes, the first byte's lowest. */
#if defined(__SSE2__)
#include <emmintrin.h>
#define ABP_VECTOR_NAME "SSE2"
#define ABP_MASK_BITS 1

/* Flipping the bit of value 2 puts the quote just above the controls, and the space above that. */
static inline uint64_t abp_mask_special(const char *at)
{
    __m128i bytes = _mm_loadu_si128((const void *)at);
    __m128i high = _mm_cmpgt_epi8(_mm_xor_si128(bytes, _mm_set1_epi8(2)), _mm_set1_epi8('"' ^ 2));
    __m128i plain = _mm_andnot_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\')), high);
    return (unsigned)_mm_movemask_epi8(plain) ^ 0xFFFFU;
}

static inline uint64_t abp_mask_quote(const char *at)
{
    __m128i bytes = _mm_loadu_si128((const void *)at);
    return (unsigned)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('"')));
}

/* '-' and '/' differ only in the bit of value 2. */
static inline uint64_t abp_mask_pair(const char *at)
{
    __m128i bytes = _mm_loadu_si128((const void *)at);
    __m128i doubled = _mm_cmpeq_epi8(bytes, _mm_loadu_si128((const void *)(at + 1)));
    __m128i marks = _mm_cmpeq_epi8(_mm_or_si128(bytes, _mm_set1_epi8(2)), _mm_set1_epi8('/'));
    return (unsigned)_mm_movemask_epi8(_mm_and_si128(marks, doubled));
}

#elif defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
#include <arm_neon.h>
#define ABP_VECTOR_NAME "NEON"
#define ABP_MASK_BITS 4

static inline uint64_t abp_mask_of(uint8x16_t marks)
{
    return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(vreinterpretq_u16_u8(marks), 4)), 0);
}

static inline uint64_t abp_mask_special(const char *at)
{
    uint8x16_t bytes = vld1q_u8((const uint8_t *)at);
    uint8x16_t marks =
        vorrq_u8(vceqq_u8(bytes, vdupq_n_u8('"')), vceqq_u8(bytes, vdupq_n_u8('\\')));
    return abp_mask_of(vorrq_u8(marks, vcltq_s8(vreinterpretq_s8_u8(bytes), vdupq_n_s8(0x20))));
}

static inline uint64_t abp_mask_quote(const char *at)
{
    return abp_mask_of(vceqq_u8(vld1q_u8((const uint8_t *)at), vdupq_n_u8('"')));
}

static inline uint64_t abp_mask_pair(const char *at)
{
    uint8x16_t bytes = vld1q_u8((const uint8_t *)at);
    uint8x16_t doubled = vceqq_u8(bytes, vld1q_u8((const uint8_t *)at + 1));
    uint8x16_t marks = vceqq_u8(vorrq_u8(bytes, vdupq_n_u8(2)), vdupq_n_u8('/'));
    return abp_mask_of(vandq_u8(marks, doubled));
}

#else
#define ABP_VECTOR_NAME "scalar"
#endif

static inline const char *abp_scan_plain(const char *at, const char *end)
{
#ifdef ABP_MASK_BITS
    for (; __builtin_expect(end - at >= 16, 1); at += 16) {
        uint64_t mask = abp_mask_special(at);
        if (__builtin_expect(mask != 0, 1))
            return at + (unsigned)__builtin_ctzll(mask) / ABP_MASK_BITS;
    }
#endif
    return abp_scan_plain_scalar(at, end);
}

enum { ABP_SCAN_MARGIN = 18 };

/*
 * The same for a caller that checks the byte found, and has no end to watch: it may stop early, on
 * any byte from `roomy` on. `at` is not past `roomy`, and ABP_SCAN_MARGIN bytes can be read there,
 * so the byte found and the next can be too.
 *
 * The byte is nearly always a quote. Its own mask is ready sooner, and the next scan waits for it.
 */
static inline const char *abp_scan_roomy(const char *at, const char *roomy)
{
#ifdef ABP_MASK_BITS
    do {
        uint64_t mask = abp_mask_special(at);
        uint64_t quotes = abp_mask_quote(at);
        if (__builtin_expect((mask & (0 - mask) & quotes) != 0, 1))
            return at + (unsigned)__builtin_ctzll(quotes) / ABP_MASK_BITS;
        if (__builtin_expect(mask != 0, 1))
            return at + (unsigned)__builtin_ctzll(mask) / ABP_MASK_BITS;
        at += 16;
    } while (at < roomy);
    return at;
#else
    return abp_scan_plain_scalar(at, roomy);
#endif
}

static inline const char *abp_scan_pair(const char *at, const char *end)
{
#ifdef ABP_MASK_BITS
    if (end - at > 16) {
        const char *last = end - 17; /* the last window may overlap the one before it */
        while (last - at >= 64 && !(abp_mask_pair(at) | abp_mask_pair(at + 16) |
                                    abp_mask_pair(at + 32) | abp_mask_pair(at + 48)))
            at += 64;
        while (at < last && !abp_mask_pair(at))
            at += 16;
        at = at < last ? at : last;
        uint64_t mask = abp_mask_pair(at);
        return mask ? at + (unsigned)__builtin_ctzll(mask) / ABP_MASK_BITS : end;
    }
#endif
    return abp_scan_pair_scalar(at, end);
}

#endif
