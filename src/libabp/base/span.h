/* Borrowed bytes with their length. */
#ifndef ABP_BASE_SPAN_H
#define ABP_BASE_SPAN_H

#include "base/ascii.h"
#include "base/macros.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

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

/* The rest of `span` from where `part` first stands in it; ABP_NO_SPAN if it does nowhere. */
abp_span abp_span_from(abp_span span, const char *part);

static inline bool abp_span_contains(abp_span span, const char *part)
{
    return abp_span_from(span, part).data != NULL;
}

/* Whether `span` starts with `start`, which may hold NUL; if so, that is taken off. */
static inline bool abp_span_take(abp_span *span, abp_span start)
{
    bool starts =
        span->size >= start.size && abp_span_equal((abp_span){span->data, start.size}, start);
    if (starts)
        *span = abp_span_after(*span, start.size);
    return starts;
}

/* Byte order, which for UTF-8 is code point order. */
int abp_span_compare(abp_span a, abp_span b);

/* Takes the text before the first `separator` off `rest`, whose data is NULL after the last. */
abp_span abp_span_split(abp_span *rest, char separator);

/* The position of `span` in a list that ends with NULL, or -1. */
int abp_span_find(abp_span span, const char *const *list);

#endif
