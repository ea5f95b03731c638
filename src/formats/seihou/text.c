#include "formats/seihou/text.h"

#include <inttypes.h>

static abp_span trim_start(abp_span text)
{
    return abp_utf8_skip(text, abp_is_white_space);
}

abp_span seihou_trim(abp_span text)
{
    return abp_utf8_trim(text, abp_is_white_space);
}

bool seihou_is_blank(abp_span text)
{
    return trim_start(text).size == 0;
}

static bool starts_with_word(abp_span text, const char *word)
{
    for (size_t i = 0; word[i]; i++)
        if (i == text.size || abp_to_lower(text.data[i]) != word[i])
            return false;
    return true;
}

int seihou_find_word(abp_span text, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (text.size == strlen(words[i]) && starts_with_word(text, words[i]))
            return i;
    return -1;
}

static bool is_among(char c, const char *marks)
{
    return c && strchr(marks, c);
}

bool seihou_is_name(abp_span text, const char *marks)
{
    for (size_t i = 0; i < text.size; i++)
        if (!abp_is_lower(text.data[i]) &&
            !(i && (abp_is_digit(text.data[i]) || is_among(text.data[i], marks))))
            return false;
    return text.size > 0;
}

bool seihou_is_version(abp_span text)
{
    for (size_t i = 0; i < text.size; i++)
        if (!abp_is_digit(text.data[i]) &&
            !(text.data[i] == '.' && i && i + 1 < text.size && text.data[i - 1] != '.'))
            return false;
    return text.size > 0;
}

static abp_span next_number(abp_span *version)
{
    abp_span digits = abp_span_split(version, '.');
    while (abp_span_starts_with(digits, "0"))
        digits = abp_span_after(digits, 1);
    return digits;
}

int seihou_compare_versions(abp_span a, abp_span b)
{
    int order = 0;
    while (!order && (a.data || b.data)) {
        abp_span left = next_number(&a);
        abp_span right = next_number(&b);
        order = left.size == right.size  ? abp_span_compare(left, right)
                : left.size < right.size ? -1
                                         : 1;
    }
    return order;
}

/* Takes `token` and the white space after it. */
static bool take(abp_span *rest, const char *token)
{
    if (!abp_span_starts_with(*rest, token))
        return false;
    *rest = trim_start(abp_span_after(*rest, strlen(token)));
    return true;
}

static bool take_run(abp_span *rest, size_t size)
{
    *rest = trim_start(abp_span_after(*rest, size));
    return size > 0;
}

static bool take_variable(abp_span *rest)
{
    size_t size = 0;
    while (size < rest->size && (abp_is_letter(rest->data[size]) ||
                                 (size && is_among(rest->data[size], "0123456789._-"))))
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
    while (size < rest->size && !is_among(rest->data[size], " )&|"))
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
    abp_span rest = trim_start(text);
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

bool seihou_read_type(abp_span text, seihou_type *type)
{
    static const char *const names[] = {"text", "bool", "int", "choice", "list text", NULL};
    int found = seihou_find_word(text, names);
    *type = found < 0 ? SEIHOU_OTHER_LIST : (seihou_type)found;
    return found >= 0 || starts_with_word(text, "list ");
}

const char *seihou_type_takes(seihou_type type)
{
    static const char *const texts[] = {
        [SEIHOU_TEXT] = "text takes anything",
        [SEIHOU_BOOL] = "a bool takes true, yes, 1, false, no or 0",
        [SEIHOU_INT] = "an int takes a whole number",
        [SEIHOU_CHOICE] = "a choice has no options, so it takes only its default",
        [SEIHOU_TEXT_LIST] = "a list of text takes anything",
        [SEIHOU_OTHER_LIST] = "Seihou can fill no list but a `list text`",
    };
    return texts[type];
}

/* As Haskell's `read` gives an Int. */
static abp_span coerce_int(abp_arena *arena, abp_span text)
{
    abp_span rest = trim_start(text);
    size_t open = 0;
    while (take(&rest, "("))
        open++;
    bool negative = take(&rest, "-");
    int base = starts_with_word(rest, "0x") ? 16 : starts_with_word(rest, "0o") ? 8 : 10;
    rest = abp_span_after(rest, base == 10 ? 0 : 2);
    uint64_t value = 0;
    size_t size = 0;
    for (int digit;
         size < rest.size && (digit = abp_hex_value(rest.data[size])) >= 0 && digit < base; size++)
        value = value * (uint64_t)base + (uint64_t)digit;
    take_run(&rest, size);
    while (open && take(&rest, ")"))
        open--;
    if (!size || open || rest.size)
        return ABP_NO_SPAN;
    return abp_span_of(abp_format(arena, "%" PRId64, (int64_t)(negative ? 0 - value : value)));
}

static abp_span coerce_list(abp_arena *arena, abp_span text)
{
    abp_buffer out = {.arena = arena};
    while (text.data) {
        abp_buffer_add_span(&out, seihou_trim(abp_span_split(&text, ',')));
        abp_buffer_add_text(&out, text.data ? "," : "");
    }
    return abp_buffer_span(&out);
}

abp_span seihou_coerce(abp_arena *arena, seihou_type type, abp_span text)
{
    static const char *const booleans[] = {"false", "true", "no", "yes", "0", "1", NULL};
    if (type == SEIHOU_BOOL) {
        int found = seihou_find_word(seihou_trim(text), booleans);
        return found < 0 ? ABP_NO_SPAN : abp_span_of(booleans[found % 2]);
    }
    if (type == SEIHOU_INT)
        return coerce_int(arena, text);
    if (type == SEIHOU_TEXT_LIST)
        return coerce_list(arena, text);
    return type == SEIHOU_OTHER_LIST ? ABP_NO_SPAN : text;
}
