#include "formats/yaml/text.h"

#include "base/buffer.h"
#include "base/utf8.h"
#include "formats/yaml/lines.h"
#include "json/escape.h"

/* §5.7, less those that JSON has too. */
static const struct {
    char letter;
    uint8_t digits;
    uint32_t code_point;
} escapes[] = {
    {'0', 0, 0},      {'a', 0, '\a'},   {'v', 0, '\v'}, {'e', 0, 0x1b},
    {' ', 0, ' '},    {'\t', 0, '\t'},  {'N', 0, 0x85}, {'_', 0, 0xa0},
    {'L', 0, 0x2028}, {'P', 0, 0x2029}, {'x', 2, 0},    {'U', 8, 0},
};

/* Reads the escape that starts `text`. Returns its size, or 0 if it is bad. */
static size_t read_escape(abp_span text, uint32_t *code_point)
{
    for (size_t i = 0; i < ABP_COUNT(escapes); i++) {
        size_t size = strlen("\\x") + escapes[i].digits;
        if (text.size < size || text.data[1] != escapes[i].letter)
            continue;
        *code_point = escapes[i].code_point;
        for (size_t at = strlen("\\x"); at < size; at++) {
            if (abp_hex_value(text.data[at]) < 0)
                return 0;
            *code_point = *code_point * 16 + (uint32_t)abp_hex_value(text.data[at]);
        }
        return *code_point <= 0x10ffff && *code_point >> 11 != 0x1b ? size : 0;
    }
    return abp_escape_read(text, code_point);
}

/* These three append what starts `text`, and return the size that it has there. */

static size_t put_escape(abp_buffer *out, abp_span text)
{
    if (abp_span_starts_with(text, "\\\n"))
        return 2 + yaml_run_of(abp_span_after(text, 2), " \t");
    uint32_t code_point = 0;
    char bytes[ABP_UTF8_MAX];
    size_t size = read_escape(text, &code_point);
    abp_buffer_add(out, bytes, size ? abp_utf8_encode(code_point, bytes) : 0);
    return size;
}

static size_t put_white_space(abp_buffer *out, abp_span text)
{
    size_t size = yaml_run_of(text, " \t\n");
    size_t breaks = 0;
    for (size_t i = 0; i < size; i++)
        if (text.data[i] == '\n' && breaks++ > 0)
            abp_buffer_add_char(out, '\n');
    if (breaks <= 1)
        abp_buffer_add_span(out, breaks ? abp_span_of(" ") : (abp_span){text.data, size});
    return size;
}

static size_t put_next(abp_buffer *out, abp_span text, char quote)
{
    char c = text.data[0];
    if (c == ' ' || c == '\t' || c == '\n')
        return put_white_space(out, text);
    if (quote == '"' && c == '\\')
        return put_escape(out, text);
    abp_buffer_add_char(out, c);
    return quote == '\'' && abp_span_starts_with(text, "''") ? 2 : 1;
}

abp_span yaml_flow_text(abp_arena *arena, abp_span source, char quote)
{
    if (!memchr(source.data, '\n', source.size) &&
        !(quote && memchr(source.data, quote == '"' ? '\\' : quote, source.size)))
        return source;
    abp_buffer out = {.arena = arena};
    while (source.size) {
        size_t size = put_next(&out, source, quote);
        if (size == 0)
            return ABP_NO_SPAN;
        source = abp_span_after(source, size);
    }
    return abp_buffer_span(&out);
}

/* White space is passed over on both sides, since only that is folded or stripped. */
size_t yaml_trace_text(abp_span source, abp_span text, size_t at)
{
    static const char *const marks[] = {"\\n", "\\t", "\\", "\"", "'"};
    abp_span rest = source;
    for (size_t i = yaml_run_of(text, " \t\n"); i < text.size;) {
        rest = abp_span_after(rest, yaml_run_of(rest, " \t\n"));
        bool same = rest.size && rest.data[0] == text.data[i];
        if (same && i >= at)
            return source.size - rest.size;
        size_t skip = same;
        for (size_t m = 0; !skip && m < ABP_COUNT(marks); m++)
            skip = abp_span_starts_with(rest, marks[m]) ? strlen(marks[m]) : 0;
        if (!skip)
            break;
        rest = abp_span_after(rest, skip);
        i += same ? 1 + yaml_run_of(abp_span_after(text, i + 1), " \t\n") : 0;
    }
    return 0;
}
