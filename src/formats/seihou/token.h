/* Taking tokens off the front of a text, each with the white space after it. */
#ifndef ABP_FORMATS_SEIHOU_TOKEN_H
#define ABP_FORMATS_SEIHOU_TOKEN_H

#include "base/utf8.h"

/* `word` is in lower case, and the text in any. */
static inline bool starts_with_word(abp_span text, const char *word)
{
    for (size_t i = 0; word[i]; i++)
        if (i == text.size || abp_to_lower(text.data[i]) != word[i])
            return false;
    return true;
}

/* False if `size` is 0. */
static inline bool take_run(abp_span *rest, size_t size)
{
    *rest = abp_utf8_skip(abp_span_after(*rest, size), abp_is_white_space);
    return size > 0;
}

static inline bool take(abp_span *rest, const char *token)
{
    return abp_span_starts_with(*rest, token) && take_run(rest, strlen(token));
}

#endif
