#include "base/screen.h"

#include "base/utf8.h"

#include <wchar.h>

void abp_add_styled(abp_buffer *out, bool colour, abp_style style, const char *text)
{
    colour &= style != ABP_PLAIN;
    static const char *const codes[] = {
        [ABP_BOLD] = "\033[1m",
        [ABP_GOOD] = "\033[1;32m",
        [ABP_CAUTION] = "\033[1;33m",
        [ABP_BAD] = "\033[1;31m",
    };
    abp_buffer_add_text(out, colour ? codes[style] : "");
    abp_add_safe(out, abp_span_of(text));
    abp_buffer_add_text(out, colour ? "\033[0m" : "");
}

/* Takes the first character off `text`, and returns its columns. */
static size_t take_columns(abp_span *text)
{
    uint32_t code_point = ' ';
    size_t size = abp_utf8_decode(*text, &code_point);
    *text = abp_span_after(*text, size ? size : 1);
    int columns = wcwidth((wchar_t)code_point);
    return columns < 0 ? 1 : (size_t)columns;
}

size_t abp_screen_width(abp_span text)
{
    size_t width = 0;
    while (text.size)
        width += take_columns(&text);
    return width;
}

abp_span abp_screen_fit(abp_span text, size_t columns)
{
    abp_span fitting = {text.data, 0};
    for (size_t width = 0; text.size && (width += take_columns(&text)) <= columns;)
        fitting.size = (size_t)(text.data - fitting.data);
    return fitting;
}

static void add_paragraph(abp_buffer *out, const char *indent, abp_span words)
{
    for (size_t column = 0; words.data;) {
        abp_span word = abp_span_split(&words, ' ');
        if (column && column + 1 + word.size > ABP_SCREEN_WIDTH) {
            abp_buffer_add_char(out, '\n');
            column = 0;
        }
        const char *before = column ? " " : indent;
        abp_buffer_add_text(out, before);
        abp_buffer_add_span(out, word);
        column += strlen(before) + word.size;
    }
    abp_buffer_add_char(out, '\n');
}

void abp_add_wrapped(abp_buffer *out, const char *indent, const char *text)
{
    for (abp_span rest = abp_span_of(text); rest.data;)
        add_paragraph(out, indent, abp_span_split(&rest, '\n'));
}
