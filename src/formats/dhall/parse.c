#include "formats/dhall/parse.h"

#include "base/typed.h"
#include "formats/dhall/syntax.h"

static term *after_space(syntax *p)
{
    syntax_need_space(p);
    return syntax_expression(p);
}

static bool take_arrow(syntax *p)
{
    return syntax_take_next(p, "->") || syntax_take_next(p, "→");
}

/* What follows `\` or `forall`. */
static term *function(syntax *p, term_kind kind)
{
    term *t = syntax_node(p, kind);
    syntax_need(p, "(");
    syntax_space(p);
    t->text = syntax_label(p, LABEL_VARIABLE);
    syntax_need(p, ":");
    t->a = after_space(p);
    syntax_need(p, ")");
    syntax_space(p);
    if (!take_arrow(p))
        syntax_expected(p, "`->`");
    syntax_space(p);
    t->b = syntax_expression(p);
    return t;
}

static term *conditional(syntax *p)
{
    term *t = syntax_node(p, TERM_IF);
    t->a = after_space(p);
    syntax_need(p, "then");
    t->b = after_space(p);
    syntax_need(p, "else");
    t->c = after_space(p);
    return t;
}

static term *binding(syntax *p)
{
    syntax_need_space(p);
    term *t = syntax_node(p, TERM_LET);
    t->text = syntax_label(p, LABEL_VARIABLE);
    if (syntax_take_next(p, ":"))
        t->a = after_space(p);
    syntax_need(p, "=");
    syntax_space(p);
    t->b = syntax_expression(p);
    return t;
}

/* A run of bindings is a loop here and in every later pass, so its length is no depth. */
static term *bindings(syntax *p)
{
    term *first = binding(p);
    for (term *last = first;;) {
        bool spaced = syntax_space(p);
        bool body = spaced && syntax_take_keyword(p, "in");
        if (body)
            syntax_need_space(p);
        if (spaced && syntax_take_keyword(p, "let")) {
            term *next = binding(p);
            last->c = next;
            last = next;
        } else if (body) {
            last->c = syntax_expression(p);
            return first;
        } else {
            syntax_expected(p, "`in` or another `let`");
        }
    }
}

static term *annotated_only(syntax *p, term_kind kind, const char *missing)
{
    term *t = syntax_node(p, kind);
    if (!syntax_take_next(p, ":"))
        syntax_fail(p, missing);
    t->a = after_space(p);
    return t;
}

static bool take_empty_list(syntax *p)
{
    const char *start = p->at;
    if (!syntax_take(p, "["))
        return false;
    syntax_take_next(p, ",");
    if (syntax_take_next(p, "]"))
        return true;
    p->at = start;
    return false;
}

static term *with_clause(syntax *p, const term *subject)
{
    term *t = syntax_node(p, TERM_WITH);
    abp_buffer path = dhall_buffer(p->d);
    do {
        syntax_space(p);
        bool optional = syntax_take(p, "?");
        term_add_item(&path,
                      optional ? abp_span_of(DHALL_OPTIONAL_STEP) : syntax_label(p, LABEL_FIELD),
                      NULL);
    } while (syntax_take_next(p, "."));
    syntax_need(p, "=");
    syntax_space(p);
    t->a = subject;
    t->b = syntax_operators(p);
    return term_take_items(p->d, t, &path);
}

static term *enclose(syntax *p, term_kind kind, const term *first, const term *second)
{
    term *t = term_new(p->d, kind, first, second);
    t->position = first->position;
    return t;
}

/* The expressions that start with an operand. Some forms apply only if no operator follows it. */
static term *compound(syntax *p)
{
    abp_span word = syntax_word(p);
    term *t = syntax_operators(p);
    bool keyword_form = (t->kind == TERM_MERGE && abp_span_is(word, "merge")) ||
                        (t->kind == TERM_TO_MAP && abp_span_is(word, "toMap"));
    if (t == p->last_operand && syntax_take_infix(p, "with")) {
        do
            t = with_clause(p, t);
        while (syntax_take_infix(p, "with"));
    } else if (take_arrow(p)) {
        syntax_space(p);
        t = enclose(p, TERM_PI, t, syntax_expression(p));
        t->text = abp_span_of("_");
    } else if (syntax_take_next(p, ":")) {
        const term *type = after_space(p);
        if (!keyword_form)
            return enclose(p, TERM_ANNOTATION, t, type);
        *(t->kind == TERM_MERGE ? &t->c : &t->b) = type;
    }
    return t;
}

static term *any_form(syntax *p)
{
    if (syntax_take(p, "\\") || syntax_take(p, "λ"))
        return function(p, TERM_LAMBDA);
    if (syntax_take_keyword(p, "forall") || syntax_take(p, "∀"))
        return function(p, TERM_PI);
    if (syntax_take_keyword(p, "if"))
        return conditional(p);
    if (syntax_take_keyword(p, "let"))
        return bindings(p);
    if (syntax_take_keyword(p, "assert"))
        return annotated_only(p, TERM_ASSERT, "`assert` needs `:` and an equivalence");
    if (take_empty_list(p))
        return annotated_only(p, TERM_EMPTY_LIST, "an empty list needs a type: [] : List Text");
    return compound(p);
}

term *syntax_expression(syntax *p)
{
    if (p->base)
        p->d->position = syntax_position(p);
    dhall_enter(p->d);
    term *t = any_form(p);
    dhall_leave(p->d);
    return t;
}

static const term *whole(syntax *p)
{
    syntax_check_characters(p);
    while (syntax_take(p, "#!"))
        while (p->at < p->end && *p->at++ != '\n')
            continue;
    syntax_space(p);
    const term *t = syntax_expression(p);
    syntax_space(p);
    if (p->at < p->end)
        syntax_expected(p, "an operator or the end of the file");
    return t;
}

static syntax reading(dhall *d, abp_span text, dhall_position base)
{
    return (syntax){
        .d = d, .start = text.data, .at = text.data, .end = text.data + text.size, .base = base};
}

const term *dhall_parse(dhall *d, const char *name, abp_span text)
{
    const dhall_source *source = dhall_add_source(d, name, abp_typed_text(text).text);
    syntax p = reading(d, source->text, source->start);
    return whole(&p);
}

const term *dhall_parse_snippet(dhall *d, abp_span text)
{
    syntax p = reading(d, text, 0);
    return whole(&p);
}
