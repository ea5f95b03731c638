/* The dialect is that of Haskell's regex-tdfa, with newline as an ordinary character. */
#include "formats/seihou/pattern.h"

#include "base/utf8.h"

static const char *const classes[][2] = {
    {"[:alnum:]", "0-9A-Za-z"},
    {"[:alpha:]", "A-Za-z"},
    {"[:blank:]", " \\t"},
    {"[:digit:]", "0-9"},
    {"[:cntrl:]", "\\0-\\x1f\\x7f"},
    {"[:graph:]", "!-~"},
    {"[:lower:]", "a-z"},
    {"[:print:]", " -~"},
    {"[:punct:]", "!-/:-@\\[-`{-~"},
    {"[:space:]", " \\t-\\r"},
    {"[:upper:]", "A-Z"},
    {"[:xdigit:]", "0-9A-Fa-f"},
    {"[:word:]", "\\w"},
};

/* After any other backslash comes a literal, so \d is the letter d. */
static const char *const atoms[][2] = {
    {".", "[^]"},
    {"^", "(?:^)"},
    {"$", "(?:$)"},
    {"\\`", "(?:^)"},
    {"\\'", "(?:$)"},
    {"\\b", "(?:\\b)"},
    {"\\B", "(?:\\B)"},
    {"()", "(?:)"},
    {"\\<", "(?:\\b(?=\\w))"},
    {"\\>", "(?:\\b(?!\\w))"},
};

static bool replace(abp_buffer *out, abp_span *rest, const char *from, const char *to)
{
    if (!abp_span_take(rest, abp_span_of(from)))
        return false;
    abp_buffer_add_text(out, to);
    return true;
}

static bool replace_any(abp_buffer *out, abp_span *rest, const char *const (*rows)[2], size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (replace(out, rest, rows[i][0], rows[i][1]))
            return true;
    return false;
}

static bool put_literal(abp_buffer *out, abp_span *rest)
{
    uint32_t code_point = 0;
    size_t size = abp_utf8_decode(*rest, &code_point);
    *rest = abp_span_after(*rest, size);
    abp_buffer_printf(out, "\\u{%x}", code_point);
    return size > 0;
}

/* [.x.] and [=x=] stand for x. */
static bool put_member(abp_buffer *out, abp_span *rest)
{
    if (replace(out, rest, "[.", ""))
        return put_literal(out, rest) && replace(out, rest, ".]", "");
    if (replace(out, rest, "[=", ""))
        return put_literal(out, rest) && replace(out, rest, "=]", "");
    return put_literal(out, rest);
}

/* POSIX §9.3.5: a backslash is a member, and so is a ] that comes first. */
static bool put_brackets(abp_buffer *out, abp_span *rest)
{
    replace(out, rest, "^", "^");
    do {
        if (replace_any(out, rest, classes, ABP_COUNT(classes)))
            continue;
        if (!put_member(out, rest) || (!abp_span_starts_with(*rest, "-]") &&
                                       replace(out, rest, "-", "-") && !put_member(out, rest)))
            return false;
    } while (!replace(out, rest, "]", "]"));
    return true;
}

static bool starts_repeat(abp_span rest)
{
    return (rest.size && abp_is_among(rest.data[0], "*+?")) ||
           (rest.size > 1 && rest.data[0] == '{' && abp_is_digit(rest.data[1]));
}

static void put_repeat(abp_buffer *out, abp_span *rest)
{
    size_t size = 1;
    while (rest->data[0] == '{' && size < rest->size &&
           abp_is_among(rest->data[size], "0123456789,"))
        size++;
    abp_buffer_add(out, rest->data, size);
    *rest = abp_span_after(*rest, size);
    if (size > 1)
        replace(out, rest, "}", "}");
}

static bool put_atom(abp_buffer *out, abp_span *rest)
{
    if (replace(out, rest, "[", "["))
        return put_brackets(out, rest);
    replace(out, rest, "\\", "");
    return put_literal(out, rest);
}

abp_span seihou_translate_pattern(abp_arena *arena, abp_span pattern)
{
    abp_buffer out = {.arena = arena};
    abp_buffer_add_text(&out, "^(?:");
    size_t depth = 0;
    bool needs_atom = pattern.size > 0; /* no alternative may be empty */
    for (abp_span rest = pattern; rest.size;) {
        char c = rest.data[0];
        if (starts_repeat(rest) || (needs_atom && abp_is_among(c, "|)")) || (c == ')' && !depth))
            return ABP_NO_SPAN;
        needs_atom = false;
        if (!replace_any(&out, &rest, atoms, ABP_COUNT(atoms))) {
            depth += (size_t)(c == '(') - (c == ')');
            needs_atom = replace(&out, &rest, "(", "(?:") || replace(&out, &rest, "|", "|");
            if (!needs_atom && !replace(&out, &rest, ")", ")") && !put_atom(&out, &rest))
                return ABP_NO_SPAN;
        }
        if (!needs_atom && starts_repeat(rest))
            put_repeat(&out, &rest);
    }
    abp_buffer_add_text(&out, ")$");
    return needs_atom || depth ? ABP_NO_SPAN : abp_buffer_span(&out);
}
