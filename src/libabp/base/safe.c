#include "base/safe.h"

#include "base/utf8.h"

enum { LONGEST_EXCERPT = 80 };

/* Controls, separators, and all that Unicode calls Default_Ignorable_Code_Point. */
static const struct {
    uint32_t first;
    uint32_t last;
} hidden[] = {
    {0x0000, 0x001F},   {0x007F, 0x009F},   /* controls */
    {0x00AD, 0x00AD},   {0x034F, 0x034F},   /* soft hyphen; grapheme joiner */
    {0x061C, 0x061C},   {0x115F, 0x1160},   /* Arabic letter mark; Hangul fillers */
    {0x17B4, 0x17B5},   {0x180B, 0x180F},   /* unwritten Khmer vowels; Mongolian selectors */
    {0x200B, 0x200F},   {0x2028, 0x202E},   /* zero widths and marks; separators and embeddings */
    {0x2060, 0x206F},   {0x3164, 0x3164},   /* joiners and isolates; Hangul filler */
    {0xFE00, 0xFE0F},   {0xFEFF, 0xFEFF},   /* variation selectors; byte order mark */
    {0xFFA0, 0xFFA0},   {0xFFF0, 0xFFFB},   /* half-width Hangul filler; annotation marks */
    {0x1BCA0, 0x1BCA3}, {0x1D173, 0x1D17A}, /* controls of shorthand and of music */
    {0xE0000, 0xE0FFF}, /* tags, which spell invisible ASCII, and more variation selectors */
};

static bool is_hidden(uint32_t code_point)
{
    for (size_t i = 0; i < ABP_COUNT(hidden); i++)
        if (code_point >= hidden[i].first && code_point <= hidden[i].last)
            return true;
    return false;
}

static size_t add_character(abp_buffer *out, abp_span text)
{
    uint32_t c;
    size_t size = abp_utf8_decode(text, &c);
    if (size == 0)
        abp_buffer_printf(out, "\\x%02x", (unsigned char)text.data[0]);
    else if (!is_hidden(c))
        abp_buffer_add(out, text.data, size);
    else if (c <= 0xFFFF)
        abp_buffer_printf(out, "\\u%04x", c);
    else
        abp_buffer_printf(out, "\\u%04x\\u%04x", 0xD7C0 + (c >> 10), 0xDC00 + (c & 0x3FF));
    return size ? size : 1;
}

static void add_escaped(abp_buffer *out, abp_span text, bool keep_layout)
{
    while (text.size) {
        size_t plain = 0;
        for (; plain < text.size; plain++) {
            unsigned char c = (unsigned char)text.data[plain];
            if ((c < ' ' || c > '~') && !(keep_layout && (c == '\n' || c == '\t')))
                break;
        }
        abp_buffer_add(out, text.data, plain);
        text = abp_span_after(text, plain);
        if (text.size)
            text = abp_span_after(text, add_character(out, text));
    }
}

void abp_add_safe(abp_buffer *out, abp_span text)
{
    add_escaped(out, text, false);
}

void abp_add_safe_lines(abp_buffer *out, abp_span text)
{
    add_escaped(out, text, true);
}

const char *abp_safe(abp_arena *arena, abp_span text)
{
    abp_buffer out = {.arena = arena};
    abp_add_safe(&out, text);
    return abp_buffer_text(&out);
}

const char *abp_excerpt(abp_arena *arena, abp_span text)
{
    if (text.size <= LONGEST_EXCERPT)
        return abp_safe(arena, text);
    size_t size = LONGEST_EXCERPT;
    while (size > LONGEST_EXCERPT - ABP_UTF8_MAX && (text.data[size] & 0xC0) == 0x80)
        size--;
    return abp_format(arena, "%s...", abp_safe(arena, (abp_span){text.data, size}));
}

void abp_add_safe_json(abp_buffer *out, abp_span json)
{
    abp_add_safe_lines(out, json);
    if (!abp_span_ends_with(json, "\n"))
        abp_buffer_add_char(out, '\n');
}
