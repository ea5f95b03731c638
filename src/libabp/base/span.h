/* Borrowed bytes with their length, and the small macros that every folder uses. */
#ifndef ABP_BASE_SPAN_H
#define ABP_BASE_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define ABP_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define ABP_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/*
 * For the few loops that every value of an input goes through. Without optimisation the inlined
 * copies would share no stack slots, and a deep schema would overflow a small thread's stack.
 */
#ifdef __OPTIMIZE__
#define ABP_HOT static inline __attribute__((always_inline))
#else
#define ABP_HOT static inline
#endif
#define ABP_COLD __attribute__((cold, noinline))
#define ABP_APART __attribute__((noinline))
#define ABP_KNOWN(condition) ((condition) || (__builtin_unreachable(), false))
#define ABP_USUALLY(condition) __builtin_expect(!!(condition), 1)

/* Text may hold NUL and need not end with one. `data` is NULL only for "no text at all". */
typedef struct abp_span {
    const char *data;
    size_t size;
} abp_span;

/* The initialiser of a span, for tables. */
#define ABP_SPAN_INIT(literal)                                                                     \
    {                                                                                              \
        "" literal, sizeof(literal) - 1                                                            \
    }
#define ABP_NO_SPAN ((abp_span){NULL, 0})

static inline abp_span abp_span_of(const char *text)
{
    return (abp_span){text, strlen(text)};
}

static inline abp_span abp_span_between(const char *start, const char *end)
{
    return (abp_span){start, (size_t)(end - start)};
}

/* What follows the first `count` bytes, of which there must be that many. */
static inline abp_span abp_span_after(abp_span span, size_t count)
{
    return (abp_span){span.data + count, span.size - count};
}

/* Whether the first and the last `width` of `size` bytes agree. A constant width needs no call. */
ABP_HOT bool abp_ends_agree(const char *a, const char *b, size_t size, size_t width)
{
    return memcmp(a, b, width) == 0 && memcmp(a + size - width, b + size - width, width) == 0;
}

/* Most names have 4 to 32 bytes, which two overlapping pieces cover. */
static inline bool abp_span_equal(abp_span a, abp_span b)
{
    if (a.size != b.size)
        return false;
    if (a.size >= 8 && a.size <= 16)
        return abp_ends_agree(a.data, b.data, a.size, 8);
    if (a.size >= 4 && a.size < 8)
        return abp_ends_agree(a.data, b.data, a.size, 4);
    if (a.size > 16 && a.size <= 32)
        return abp_ends_agree(a.data, b.data, a.size, 16);
    return a.size == 0 || memcmp(a.data, b.data, a.size) == 0;
}

/* With a literal, these compile to a few comparisons with constants. */
ABP_HOT bool abp_span_starts_with(abp_span span, const char *prefix)
{
    size_t size = strlen(prefix);
    return span.size >= size && (size == 0 || memcmp(span.data, prefix, size) == 0);
}

ABP_HOT bool abp_span_is(abp_span span, const char *text)
{
    return span.size == strlen(text) && abp_span_starts_with(span, text);
}

static inline bool abp_span_ends_with(abp_span span, const char *suffix)
{
    size_t size = strlen(suffix);
    return span.size >= size && abp_span_is(abp_span_after(span, span.size - size), suffix);
}

/* Byte order, which for UTF-8 is code point order. */
int abp_span_compare(abp_span a, abp_span b);

/* Takes the text before the first `separator` off `rest`. After the last part, rest->data is NULL.
 */
abp_span abp_span_split(abp_span *rest, char separator);

/* The position of `span` in a list that ends with NULL, or -1. */
int abp_span_find(abp_span span, const char *const *list);

/* ASCII classes. Those of <ctype.h> depend on the locale. */
static inline bool abp_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool abp_is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static inline bool abp_is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool abp_is_letter(char c)
{
    return abp_is_lower(c) || abp_is_upper(c);
}

static inline char abp_to_lower(char c)
{
    return (char)(abp_is_upper(c) ? c - 'A' + 'a' : c);
}

/* The value of a hexadecimal digit in either case, or -1. */
static inline int abp_hex_value(char c)
{
    if (abp_is_digit(c))
        return c - '0';
    char lower = abp_to_lower(c);
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

#endif
