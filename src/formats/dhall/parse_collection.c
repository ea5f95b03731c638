/* Parsing lists, records, unions and selectors. */
#include "formats/dhall/syntax.h"

typedef term_item item_rule(syntax *p);

/* Items up to `closing`. A separator may lead, and may trail once there is an item. */
static term *items(syntax *p, term *t, item_rule *rule, const char *separator, const char *closing)
{
    abp_buffer all = dhall_buffer(p->d);
    syntax_take_next(p, separator);
    while (!syntax_take_next(p, closing)) {
        syntax_space(p);
        term_item item = rule(p);
        term_add_item(&all, item.name, item.value);
        syntax_space(p);
        if (!syntax_take(p, separator) && syntax_peek(p, 0) != closing[0])
            syntax_expected(p, abp_format(&p->d->arena, "`%s` or `%s`", separator, closing));
    }
    return term_take_items(p->d, t, &all);
}

static term_item element(syntax *p)
{
    return (term_item){ABP_NO_SPAN, syntax_expression(p)};
}

static term_item name_alone(syntax *p)
{
    return (term_item){syntax_label(p, LABEL_FIELD), NULL};
}

static term_item alternative(syntax *p)
{
    term_item item = name_alone(p);
    if (syntax_take_next(p, ":")) {
        syntax_need_space(p);
        item.value = syntax_expression(p);
    }
    return item;
}

static term_item field_type(syntax *p)
{
    term_item item = alternative(p);
    if (!item.value) {
        syntax_space(p);
        syntax_expected(p, "`:`");
    }
    return item;
}

/* What follows a field's name. `a.b = 1` is `a = { b = 1 }`. */
static const term *field_value(syntax *p)
{
    if (!syntax_take_next(p, ".")) {
        syntax_need(p, "=");
        syntax_space(p);
        return syntax_expression(p);
    }
    dhall_enter(p->d);
    syntax_space(p);
    dhall_position position = syntax_position(p);
    term_item inner = name_alone(p);
    inner.value = field_value(p);
    term *t = term_of_items(p->d, TERM_RECORD, &inner, 1);
    t->position = position;
    dhall_leave(p->d);
    return t;
}

/* `{ a }` is `{ a = a }`. */
static term_item field(syntax *p)
{
    dhall_position position = syntax_position(p);
    term_item item = name_alone(p);
    syntax_space(p);
    if (abp_is_among(syntax_peek(p, 0), ",}")) {
        term *variable = term_leaf(p->d, TERM_VARIABLE, item.name);
        variable->position = position;
        item.value = variable;
    } else {
        item.value = field_value(p);
    }
    return item;
}

/* `{ a = x, a = y }` is `{ a = x /\ y }`. */
static term *combine_repeats(dhall *d, term *record)
{
    term_item *kept = dhall_alloc(d, record->count, sizeof *kept);
    size_t count = 0;
    for (size_t i = 0; i < record->count; i++) {
        const term_item *item = &record->items[i];
        if (count && abp_span_equal(kept[count - 1].name, item->name)) {
            term *both = term_operation(d, OP_COMBINE, kept[count - 1].value, item->value);
            both->position = item->value->position;
            both->text = item->name;
            kept[count - 1].value = both;
        } else {
            kept[count++] = *item;
        }
    }
    record->items = kept;
    record->count = count;
    return record;
}

/* The first entry tells a record from its type. */
static term *record(syntax *p, term *t)
{
    const char *start = p->at;
    syntax_take_next(p, ",");
    if (syntax_take_next(p, "=")) {
        syntax_take_next(p, ",");
        syntax_need(p, "}");
        return t;
    }
    bool is_type = syntax_take_next(p, "}");
    if (!is_type) {
        syntax_space(p);
        name_alone(p);
        is_type = syntax_take_next(p, ":");
    }
    p->at = start;
    if (!is_type)
        return combine_repeats(p->d, term_sort(p->d, items(p, t, field, ",", "}")));
    t->kind = TERM_RECORD_TYPE;
    return term_sort(p->d, items(p, t, field_type, ",", "}"));
}

term *syntax_try_collection(syntax *p)
{
    char opening = syntax_peek(p, 0);
    if (!abp_is_among(opening, "{<["))
        return NULL;
    term *t = syntax_node(p, opening == '{'   ? TERM_RECORD
                             : opening == '<' ? TERM_UNION
                                              : TERM_LIST);
    p->at++;
    if (t->kind == TERM_RECORD)
        return record(p, t);
    if (t->kind == TERM_UNION)
        return term_sort(p->d, items(p, t, alternative, "|", ">"));
    if (items(p, t, element, ",", "]")->count == 0)
        dhall_fail(p->d, DHALL_INVALID, t->position,
                   "an empty list needs a type, and here parentheses: ([] : List Text)");
    return t;
}

static term *selector(syntax *p, const term *subject)
{
    term *t = syntax_node(p, TERM_PROJECT);
    t->a = subject;
    if (syntax_take(p, "{"))
        return items(p, t, name_alone, ",", "}");
    if (syntax_take(p, "(")) {
        syntax_space(p);
        t->b = syntax_expression(p);
        syntax_need(p, ")");
    } else {
        t->kind = TERM_FIELD;
        t->text = syntax_label(p, LABEL_SELECTOR);
    }
    return t;
}

term *syntax_selectors(syntax *p, term *subject)
{
    for (;;) {
        const char *end = p->at;
        syntax_space(p);
        if (syntax_starts_path(p) || !syntax_take(p, ".")) {
            p->at = end;
            return subject;
        }
        syntax_space(p);
        subject = selector(p, subject);
    }
}
