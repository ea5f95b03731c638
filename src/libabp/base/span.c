#include "base/span.h"

abp_span abp_span_from(abp_span span, const char *part)
{
    for (; span.size; span = abp_span_after(span, 1))
        if (abp_span_starts_with(span, part))
            return span;
    return ABP_NO_SPAN;
}

int abp_span_compare(abp_span a, abp_span b)
{
    size_t shared = a.size < b.size ? a.size : b.size;
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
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
