#include "base/span.h"

abp_span abp_span_from(abp_span span, const char *part)
{
    for (; span.size; span = abp_span_after(span, 1))
        if (abp_span_starts_with(span, part))
            return span;
    return ABP_NO_SPAN;
}

/* Compilers make one load of this. */
static uint64_t word_at(const char *text)
{
    const unsigned char *b = (const unsigned char *)text;
    return (uint64_t)b[0] << 56 | (uint64_t)b[1] << 48 | (uint64_t)b[2] << 40 |
           (uint64_t)b[3] << 32 | (uint64_t)b[4] << 24 | (uint64_t)b[5] << 16 |
           (uint64_t)b[6] << 8 | b[7];
}

/* Most names have 8 to 32 bytes, and sorting thousands of them is mostly this. */
int abp_span_compare(abp_span a, abp_span b)
{
    enum { WORD = sizeof(uint64_t) };
    size_t shared = a.size < b.size ? a.size : b.size;
    int order = shared && shared < WORD ? memcmp(a.data, b.data, shared) : 0;
    for (size_t next = 0; !order && shared >= WORD && next < shared; next += WORD) {
        size_t at = shared - next < WORD ? shared - WORD : next;
        uint64_t left = word_at(a.data + at);
        uint64_t right = word_at(b.data + at);
        order = (left > right) - (left < right);
    }
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

abp_span abp_span_split(abp_span *rest, char separator)
{
    abp_span part = *rest;
    const char *found = part.size ? memchr(part.data, separator, part.size) : NULL;
    if (!found) {
        *rest = ABP_NO_SPAN;
        return part;
    }
    *rest = abp_span_between(found + 1, part.data + part.size);
    return abp_span_between(part.data, found);
}

int abp_span_find(abp_span span, const char *const *list)
{
    for (int i = 0; list[i]; i++)
        if (abp_span_is(span, list[i]))
            return i;
    return -1;
}
