/* The parser's tokens: white space, comments, keywords and labels. */
#include "base/typed.h"
#include "formats/dhall/builtin.h"
#include "formats/dhall/syntax.h"

static const char *const keywords[] = {
    "if",       "then", "else",  "let",  "in",    "using",  "missing", "assert",          "as",
    "Infinity", "NaN",  "merge", "Some", "toMap", "forall", "with",    "showConstructor", NULL,
};

dhall_position syntax_position(const syntax *p)
{
    return p->base ? p->base + (dhall_position)(p->at - p->start) : 0;
}

void syntax_fail(const syntax *p, const char *message)
{
    dhall_fail(p->d, DHALL_INVALID, syntax_position(p), "%s", message);
}

void syntax_expected(const syntax *p, const char *what)
{
    uint32_t code_point = 0;
    abp_span found = syntax_word(p);
    if (p->at == p->end)
        syntax_fail(p, abp_format(&p->d->arena, "expected %s, but the file ends", what));
    if (!found.size)
        found.size = abp_utf8_decode(syntax_rest(p), &code_point);
    /* A pasted no-break space or curly quote looks like what was expected. */
    if (code_point > '~')
        syntax_fail(p, abp_format(&p->d->arena, "expected %s, but found `%s` (U+%04X, not ASCII)",
                                  what, dhall_excerpt(p->d, found), code_point));
    syntax_fail(p, abp_is_among(*p->at, "\r\n")
                       ? abp_format(&p->d->arena, "expected %s, but the line ends", what)
                       : abp_format(&p->d->arena, "expected %s, but found `%s`", what,
                                    dhall_excerpt(p->d, found)));
}

void syntax_check_characters(syntax *p)
{
    abp_typed typed = abp_typed_text(syntax_rest(p));
    if (typed.fault) {
        p->at = typed.text.data + typed.offset;
        syntax_fail(p, typed.fault);
    }
    for (size_t size; p->at < p->end; p->at += size) {
        uint32_t c = (unsigned char)*p->at;
        size = c < 0x80 ? 1 : abp_utf8_decode(syntax_rest(p), &c);
        if (c == '\r' && syntax_peek(p, 1) != '\n')
            syntax_fail(p, "a line must end with LF or CRLF, not with CR alone");
        if ((c < ' ' && !abp_is_among((char)c, "\t\r\n")) || (c & 0xfffe) == 0xfffe)
            syntax_fail(p, abp_format(&p->d->arena, "the character U+%04X is not allowed", c));
    }
    p->at = p->start;
}

bool syntax_take(syntax *p, const char *token)
{
    if (syntax_peek(p, 0) != token[0] || !abp_span_starts_with(syntax_rest(p), token))
        return false;
    p->at += strlen(token);
    return true;
}

static void skip_block_comment(syntax *p)
{
    const char *opening = p->at - 2;
    for (size_t open = 1; open;) {
        if (syntax_take(p, "-}")) {
            open--;
        } else if (syntax_take(p, "{-")) {
            open++;
        } else if (p->at < p->end) {
            p->at++;
        } else {
            p->at = opening;
            syntax_fail(p, "this comment is never closed");
        }
    }
}

bool syntax_space(syntax *p)
{
    const char *start = p->at;
    if (start == p->space_start)
        p->at = p->space_end;
    for (;;) {
        if (abp_is_among(syntax_peek(p, 0), " \n\t\r")) {
            p->at++;
        } else if (syntax_take(p, "--")) {
            while (p->at < p->end && *p->at != '\n')
                p->at++;
        } else if (syntax_take(p, "{-")) {
            skip_block_comment(p);
        } else {
            break;
        }
    }
    if (p->at == start)
        return false;
    p->space_start = start;
    p->space_end = p->at;
    return true;
}

void syntax_need_space(syntax *p)
{
    if (!syntax_space(p))
        syntax_expected(p, "white space");
}

bool syntax_take_next(syntax *p, const char *token)
{
    const char *start = p->at;
    syntax_space(p);
    if (syntax_take(p, token))
        return true;
    p->at = start;
    return false;
}

void syntax_need(syntax *p, const char *token)
{
    syntax_space(p);
    if (!syntax_take(p, token))
        syntax_expected(p, abp_format(&p->d->arena, "`%s`", token));
}

abp_span syntax_word(const syntax *p)
{
    size_t size = 0;
    for (char c; (c = syntax_peek(p, size)); size++)
        if (!abp_is_letter(c) && c != '_' && !(size && (abp_is_digit(c) || c == '-' || c == '/')))
            break;
    return (abp_span){p->at, size};
}

bool syntax_is_keyword(abp_span word)
{
    return abp_span_find(word, keywords) >= 0;
}

bool syntax_take_keyword(syntax *p, const char *keyword)
{
    return syntax_peek(p, 0) == keyword[0] && abp_span_is(syntax_word(p), keyword) &&
           syntax_take(p, keyword);
}

bool syntax_take_infix(syntax *p, const char *keyword)
{
    const char *start = p->at;
    if (syntax_space(p) && syntax_take_keyword(p, keyword)) {
        syntax_need_space(p);
        return true;
    }
    p->at = start;
    return false;
}

static abp_span quoted_label(syntax *p)
{
    const char *start = p->at;
    while (syntax_peek(p, 0) >= ' ' && syntax_peek(p, 0) <= '~' && *p->at != '`')
        p->at++;
    abp_span label = abp_span_between(start, p->at);
    if (!syntax_take(p, "`"))
        syntax_expected(p, "printable ASCII or a closing backtick");
    return label;
}

abp_span syntax_label(syntax *p, label_kind kind)
{
    if (syntax_take(p, "`"))
        return quoted_label(p);
    abp_span word = syntax_word(p);
    if (!word.size)
        syntax_expected(p, "a name");
    bool reserved = syntax_is_keyword(word) && !(kind == LABEL_FIELD && abp_span_is(word, "Some"));
    if (reserved || (kind == LABEL_VARIABLE && builtin_named(p->d, word)))
        syntax_fail(p, abp_format(&p->d->arena, "`%s` is reserved; as a name it needs backticks",
                                  dhall_excerpt(p->d, word)));
    p->at += word.size;
    return word;
}

term *syntax_node(const syntax *p, term_kind kind)
{
    term *t = term_new(p->d, kind, NULL, NULL);
    t->position = syntax_position(p);
    if (t->position)
        p->d->position = t->position;
    return t;
}
