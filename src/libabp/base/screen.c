#include "base/screen.h"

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
