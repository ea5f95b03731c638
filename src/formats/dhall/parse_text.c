/* Parsing text literals, with their escapes, interpolations and indentation. */
#include "formats/dhall/syntax.h"

/* A literal being read: the chunks so far, and the text since the last interpolation. */
typedef struct literal {
    abp_buffer chunks;
    abp_buffer text;
} literal;

static void interpolation(syntax *p, const term *t, literal *l)
{
    dhall_position outer = p->d->literal;
    p->d->literal = t->position;
    syntax_space(p);
    abp_span before = dhall_finish(p->d, &l->text);
    term_add_item(&l->chunks, before, syntax_expression(p));
    syntax_need(p, "}");
    p->d->literal = outer;
    l->text = dhall_buffer(p->d);
}

static term *finish(syntax *p, term *t, literal *l)
{
    t->text = dhall_finish(p->d, &l->text);
    return term_take_items(p->d, t, &l->chunks);
}

static uint32_t unicode_escape(syntax *p)
{
    enum { LAST_CODE_POINT = 0x10ffff };
    bool braced = syntax_take(p, "{");
    uint32_t value = 0;
    size_t digits = 0;
    for (; (braced || digits < 4) && abp_hex_value(syntax_peek(p, 0)) >= 0; digits++, p->at++)
        if (value <= LAST_CODE_POINT)
            value = value * 16 + (uint32_t)abp_hex_value(*p->at);
    if (braced ? !digits || !syntax_take(p, "}") : digits < 4)
        syntax_fail(p, "`\\u` needs four hexadecimal digits, or any number of them in braces");
    if (value > LAST_CODE_POINT || (value >= 0xd800 && value <= 0xdfff) ||
        (value & 0xfffe) == 0xfffe)
        syntax_fail(p, "this escape names a surrogate, a non-character or no code point at all");
    return value;
}

static void escape(syntax *p, abp_buffer *text)
{
    static const char names[] = "\"$\\/bfnrt";
    static const char meanings[] = "\"$\\/\b\f\n\r\t";
    char bytes[ABP_UTF8_MAX];
    if (syntax_take(p, "u"))
        abp_buffer_add(text, bytes, abp_utf8_encode(unicode_escape(p), bytes));
    else if (abp_is_among(syntax_peek(p, 0), names))
        abp_buffer_add_char(text, meanings[strchr(names, *p->at++) - names]);
    else
        syntax_expected(p, "one of \" $ \\ / b f n r t u after the backslash");
}

static term *double_quoted(syntax *p, term *t)
{
    literal l = {dhall_buffer(p->d), dhall_buffer(p->d)};
    while (!syntax_take(p, "\"")) {
        if (syntax_take(p, "${"))
            interpolation(p, t, &l);
        else if (syntax_take(p, "\\"))
            escape(p, &l.text);
        else if (syntax_peek(p, 0) == '\t')
            syntax_fail(p, "write a tab as \\t between double quotes");
        else if ((unsigned char)syntax_peek(p, 0) < ' ')
            syntax_expected(p, "a closing `\"`");
        else
            abp_buffer_add_char(&l.text, *p->at++);
    }
    return finish(p, t, &l);
}

/* Narrows `indent` to what the lines that start in `chunk` share. Empty lines do not count. */
static void narrow_indent(abp_span *indent, abp_span chunk, bool starts_line)
{
    for (abp_span rest = chunk; rest.data; starts_line = true) {
        abp_span line = abp_span_split(&rest, '\n');
        if (!starts_line || (!line.size && rest.data))
            continue;
        if (!indent->data)
            *indent = line;
        size_t size = 0;
        while (size < indent->size && size < line.size && line.data[size] == indent->data[size] &&
               abp_is_among(line.data[size], " \t"))
            size++;
        indent->size = size;
    }
}

static abp_span without_indent(dhall *d, abp_span chunk, size_t indent, bool starts_line)
{
    abp_buffer out = dhall_buffer(d);
    for (abp_span rest = chunk; rest.data; starts_line = true) {
        abp_span line = abp_span_split(&rest, '\n');
        abp_buffer_add_span(&out, abp_span_after(line, starts_line && line.size ? indent : 0));
        abp_buffer_add_text(&out, rest.data ? "\n" : "");
    }
    return dhall_finish(d, &out);
}

static term *dedent(dhall *d, term *t)
{
    abp_span indent = ABP_NO_SPAN;
    for (size_t i = 0; i <= t->count; i++)
        narrow_indent(&indent, i < t->count ? t->items[i].name : t->text, i == 0);
    abp_buffer chunks = dhall_buffer(d);
    for (size_t i = 0; i < t->count; i++)
        term_add_item(&chunks, without_indent(d, t->items[i].name, indent.size, i == 0),
                      t->items[i].value);
    t->text = without_indent(d, t->text, indent.size, t->count == 0);
    return term_take_items(d, t, &chunks);
}

static term *multi_line(syntax *p, term *t)
{
    literal l = {dhall_buffer(p->d), dhall_buffer(p->d)};
    if (!syntax_take(p, "\n") && !syntax_take(p, "\r\n"))
        syntax_expected(p, "a line break after the opening ''");
    for (;;) {
        if (syntax_take(p, "'''"))
            abp_buffer_add_text(&l.text, "''");
        else if (syntax_take(p, "''${"))
            abp_buffer_add_text(&l.text, "${");
        else if (syntax_take(p, "''"))
            return dedent(p->d, finish(p, t, &l));
        else if (syntax_take(p, "${"))
            interpolation(p, t, &l);
        else if (p->at == p->end)
            dhall_fail(p->d, DHALL_INVALID, t->position, "this text is never closed with ''");
        else if (!syntax_take(p, "\r"))
            abp_buffer_add_char(&l.text, *p->at++);
    }
}

term *syntax_try_text(syntax *p)
{
    if (!abp_is_among(syntax_peek(p, 0), "\"'"))
        return NULL;
    term *t = syntax_node(p, TERM_TEXT);
    if (syntax_take(p, "\""))
        return double_quoted(p, t);
    return syntax_take(p, "''") ? multi_line(p, t) : NULL;
}
