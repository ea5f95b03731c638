/* The grammar of `when`. */
#include "formats/seihou/text.h"
#include "formats/seihou/token.h"

static bool take_variable(abp_span *rest)
{
    size_t size = 0;
    while (size < rest->size && (abp_is_letter(rest->data[size]) ||
                                 (size && abp_is_among(rest->data[size], "0123456789._-"))))
        size++;
    return take_run(rest, size);
}

static bool take_value(abp_span *rest)
{
    if (abp_span_starts_with(*rest, "\"")) {
        const char *closing = memchr(rest->data + 1, '"', rest->size - 1);
        return closing && take_run(rest, (size_t)(closing - rest->data) + 1);
    }
    size_t size = 0;
    while (size < rest->size && !abp_is_among(rest->data[size], " )&|"))
        size++;
    return take_run(rest, size);
}

static bool take_test(abp_span *rest)
{
    if (take(rest, "IsSet "))
        return take_variable(rest);
    if (take(rest, "Eq "))
        return take_variable(rest) && take_value(rest);
    return take(rest, "true") || take(rest, "false");
}

/* Precedence does not bear on what is well formed, so counting parentheses is enough. */
bool seihou_is_condition(abp_span text)
{
    abp_span rest = seihou_trim(text);
    size_t open = 0;
    do {
        for (bool opened; (opened = take(&rest, "(")) || take(&rest, "!");)
            open += opened;
        if (!take_test(&rest))
            return false;
        while (open && take(&rest, ")"))
            open--;
    } while (take(&rest, "&&") || take(&rest, "||"));
    return !open && !rest.size;
}
