/* Parsing operands, applications and operators. */
#include "formats/dhall/builtin.h"
#include "formats/dhall/number.h"
#include "formats/dhall/syntax.h"

/* A token comes before any that begins it. A higher level binds tighter. */
static const struct {
    const char *token;
    term_operator op;
    int level;
} operators[] = {
    {"===", OP_EQUIVALENT, 1},
    {"≡", OP_EQUIVALENT, 1},
    {"?", OP_ALTERNATIVE, 2},
    {"||", OP_OR, 3},
    {"++", OP_TEXT_APPEND, 5},
    {"+", OP_PLUS, 4},
    {"#", OP_LIST_APPEND, 6},
    {"&&", OP_AND, 7},
    {"/\\", OP_COMBINE, 8},
    {"∧", OP_COMBINE, 8},
    {"//\\\\", OP_COMBINE_TYPES, 10},
    {"⩓", OP_COMBINE_TYPES, 10},
    {"//", OP_PREFER, 9},
    {"⫽", OP_PREFER, 9},
    {"*", OP_TIMES, 11},
    {"==", OP_EQUAL, 12},
    {"!=", OP_NOT_EQUAL, 13},
};

static const struct {
    const char *keyword;
    term_kind kind;
} prefixes[] = {
    {"merge", TERM_MERGE},
    {"Some", TERM_SOME},
    {"toMap", TERM_TO_MAP},
    {"showConstructor", TERM_CONSTRUCTOR},
};

static term *identifier(syntax *p)
{
    abp_span word = syntax_word(p);
    if (syntax_is_keyword(word) || (!word.size && syntax_peek(p, 0) != '`'))
        syntax_expected(p, "an expression");
    term *t = builtin_named(p->d, word);
    if (t) {
        t->position = syntax_position(p);
        p->at += word.size;
        return t;
    }
    t = syntax_node(p, TERM_VARIABLE);
    t->text = syntax_label(p, LABEL_SELECTOR);
    if (syntax_take_next(p, "@")) {
        syntax_space(p);
        const term *index = syntax_try_number(p);
        if (!index || index->kind != TERM_NATURAL || magnitude_clamp(index->text) > UINT32_MAX)
            syntax_fail(p, "`@` needs a natural number below 2^32");
        t->index = magnitude_clamp(index->text);
    }
    return t;
}

static term *primitive(syntax *p)
{
    term *t = syntax_try_number(p);
    t = t ? t : syntax_try_text(p);
    t = t ? t : syntax_try_collection(p);
    if (t)
        return t;
    if (!syntax_take(p, "("))
        return identifier(p);
    syntax_space(p);
    t = syntax_expression(p);
    syntax_need(p, ")");
    return t;
}

static term *completion(syntax *p)
{
    term *t = syntax_selectors(p, primitive(p));
    if (!syntax_take_next(p, "::"))
        return t;
    syntax_space(p);
    term *completed = term_operation(p->d, OP_COMPLETE, t, syntax_selectors(p, primitive(p)));
    completed->position = t->position;
    return completed;
}

term *syntax_import_expression(syntax *p)
{
    dhall_enter(p->d);
    term *t = syntax_try_import(p);
    t = t ? t : completion(p);
    p->last_operand = t;
    dhall_leave(p->d);
    return t;
}

static term *first_application(syntax *p)
{
    for (size_t i = 0; i < ABP_COUNT(prefixes); i++) {
        dhall_position start = syntax_position(p);
        if (!syntax_take_keyword(p, prefixes[i].keyword))
            continue;
        syntax_need_space(p);
        term *t = term_new(p->d, prefixes[i].kind, syntax_import_expression(p), NULL);
        t->position = start;
        if (t->kind == TERM_MERGE) {
            syntax_need_space(p);
            t->b = syntax_import_expression(p);
        }
        return t;
    }
    return syntax_import_expression(p);
}

static bool starts_argument(const syntax *p)
{
    static const char *const values[] = {"missing", "Infinity", "NaN", NULL};
    abp_span word = syntax_word(p);
    char c = syntax_peek(p, 0);
    if (word.size)
        return !syntax_is_keyword(word) || abp_span_find(word, values) >= 0;
    if (c == '+' || c == '-')
        return abp_is_digit(syntax_peek(p, 1)) || abp_span_starts_with(syntax_rest(p), "-Infinity");
    return abp_is_digit(c) || abp_is_among(c, "\"'`([{<") || syntax_starts_path(p);
}

static term *application(syntax *p)
{
    for (term *t = first_application(p);;) {
        const char *end = p->at;
        if (!syntax_space(p) || !starts_argument(p)) {
            p->at = end;
            return t;
        }
        t = term_new(p->d, TERM_APPLY, t, syntax_import_expression(p));
        t->position = t->a->position;
    }
}

/* Precedence climbing: takes the operators above `level`, each associating to the left. */
static term *operators_above(syntax *p, int level)
{
    dhall_enter(p->d);
    for (term *left = application(p);;) {
        const char *end = p->at;
        syntax_space(p);
        dhall_position position = syntax_position(p);
        size_t i = 0;
        while (i < ABP_COUNT(operators) && !syntax_take(p, operators[i].token))
            i++;
        if (i == ABP_COUNT(operators) || operators[i].level <= level) {
            p->at = end;
            dhall_leave(p->d);
            return left;
        }
        term_operator op = operators[i].op;
        if (!syntax_space(p) && (op == OP_PLUS || op == OP_ALTERNATIVE))
            syntax_expected(p, "white space");
        left = term_operation(p->d, op, left, operators_above(p, operators[i].level));
        left->position = position;
    }
}

term *syntax_operators(syntax *p)
{
    return operators_above(p, 0);
}
