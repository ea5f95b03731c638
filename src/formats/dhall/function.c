#include "formats/dhall/function.h"

#include "formats/dhall/builtin.h"
#include "formats/dhall/eval.h"
#include "formats/dhall/number.h"

static const term *natural(dhall *d, uint64_t value)
{
    return term_leaf(d, TERM_NATURAL, magnitude_of(d, value));
}

static bool is_zero(const term *t)
{
    return t->kind == TERM_NATURAL && t->text.size == 0;
}

static bool is_odd(const term *number)
{
    return number->text.size && number->text.data[number->text.size - 1] & 1;
}

static bool is_list(const term *t)
{
    return t->kind == TERM_LIST || t->kind == TERM_EMPTY_LIST;
}

const term *dhall_natural_fold(dhall *d, const term *const *arguments)
{
    if (arguments[0]->kind != TERM_NATURAL)
        return NULL;
    const term *result = arguments[3];
    for (uint64_t left = magnitude_clamp(arguments[0]->text); left; left--)
        result = dhall_apply(d, arguments[2], result);
    return result;
}

const term *dhall_natural_is_zero(dhall *d, const term *const *arguments)
{
    return arguments[0]->kind == TERM_NATURAL ? term_bool(d, is_zero(arguments[0])) : NULL;
}

const term *dhall_natural_even(dhall *d, const term *const *arguments)
{
    return arguments[0]->kind == TERM_NATURAL ? term_bool(d, !is_odd(arguments[0])) : NULL;
}

const term *dhall_natural_odd(dhall *d, const term *const *arguments)
{
    return arguments[0]->kind == TERM_NATURAL ? term_bool(d, is_odd(arguments[0])) : NULL;
}

const term *dhall_natural_to_integer(dhall *d, const term *const *arguments)
{
    const term *n = arguments[0];
    return n->kind == TERM_NATURAL ? term_leaf(d, TERM_INTEGER, n->text) : NULL;
}

const term *dhall_natural_subtract(dhall *d, const term *const *arguments)
{
    const term *part = arguments[0];
    const term *whole = arguments[1];
    if (part->kind == TERM_NATURAL && whole->kind == TERM_NATURAL)
        return term_leaf(d, TERM_NATURAL,
                         magnitude_compute(d, MAGNITUDE_SUBTRACT, whole->text, part->text));
    if (is_zero(part) || is_zero(whole))
        return whole;
    return dhall_equal(d, part, whole) ? natural(d, 0) : NULL;
}

const term *dhall_integer_to_double(dhall *d, const term *const *arguments)
{
    if (arguments[0]->kind != TERM_INTEGER)
        return NULL;
    return term_double(d, dhall_double_read(d, dhall_scalar_show(d, arguments)->text));
}

const term *dhall_integer_negate(dhall *d, const term *const *arguments)
{
    if (arguments[0]->kind != TERM_INTEGER)
        return NULL;
    term *negated = term_copy(d, arguments[0]);
    negated->op = !negated->op && negated->text.size;
    return negated;
}

const term *dhall_integer_clamp(dhall *d, const term *const *arguments)
{
    const term *n = arguments[0];
    if (n->kind != TERM_INTEGER)
        return NULL;
    return n->op ? natural(d, 0) : term_leaf(d, TERM_NATURAL, n->text);
}

const term *dhall_scalar_show(dhall *d, const term *const *arguments)
{
    const term *t = arguments[0];
    abp_buffer text = dhall_buffer(d);
    switch (t->kind) {
    case TERM_NATURAL:
        return term_leaf(d, TERM_TEXT, magnitude_write(d, t->text));
    case TERM_INTEGER:
        abp_buffer_printf(&text, "%c%s", t->op ? '-' : '+', magnitude_write(d, t->text).data);
        return term_leaf(d, TERM_TEXT, dhall_finish(d, &text));
    case TERM_DOUBLE:
        return term_leaf(d, TERM_TEXT, dhall_double_write(d, t->number));
    case TERM_DATE:
    case TERM_TIME:
    case TERM_ZONE:
        return term_leaf(d, TERM_TEXT, t->text);
    default:
        return NULL;
    }
}

const term *dhall_list_fold(dhall *d, const term *const *arguments)
{
    const term *list = arguments[1];
    const term *result = arguments[4];
    if (!is_list(list))
        return NULL;
    for (size_t i = list->count; i-- > 0;)
        result = dhall_apply(d, dhall_apply(d, arguments[3], list->items[i].value), result);
    return result;
}

const term *dhall_list_length(dhall *d, const term *const *arguments)
{
    return is_list(arguments[1]) ? natural(d, arguments[1]->count) : NULL;
}

static const term *element(dhall *d, const term *type, const term *list, size_t index)
{
    if (list->kind == TERM_EMPTY_LIST)
        return builtin_apply(d, BUILTIN_NONE, type);
    return list->kind == TERM_LIST ? term_new(d, TERM_SOME, list->items[index].value, NULL) : NULL;
}

const term *dhall_list_head(dhall *d, const term *const *arguments)
{
    return element(d, arguments[0], arguments[1], 0);
}

const term *dhall_list_last(dhall *d, const term *const *arguments)
{
    return element(d, arguments[0], arguments[1], arguments[1]->count - 1);
}

static const term *indexed(dhall *d, term_kind kind, const term *index, const term *value)
{
    const term_item fields[] = {{ABP_SPAN_INIT("index"), index}, {ABP_SPAN_INIT("value"), value}};
    return term_of_items(d, kind, fields, ABP_COUNT(fields));
}

const term *dhall_list_indexed(dhall *d, const term *const *arguments)
{
    const term *list = arguments[1];
    if (list->kind == TERM_EMPTY_LIST) {
        const term *type =
            indexed(d, TERM_RECORD_TYPE, builtin_term(BUILTIN_NATURAL), arguments[0]);
        return term_new(d, TERM_EMPTY_LIST, builtin_apply(d, BUILTIN_LIST, type), NULL);
    }
    if (list->kind != TERM_LIST)
        return NULL;
    abp_buffer items = dhall_buffer(d);
    for (size_t i = 0; i < list->count; i++)
        term_add_item(&items, ABP_NO_SPAN,
                      indexed(d, TERM_RECORD, natural(d, i), list->items[i].value));
    return term_take_items(d, term_new(d, TERM_LIST, NULL, NULL), &items);
}

const term *dhall_list_reverse(dhall *d, const term *const *arguments)
{
    const term *list = arguments[1];
    if (list->kind != TERM_LIST)
        return is_list(list) ? list : NULL;
    abp_buffer items = dhall_buffer(d);
    for (size_t i = list->count; i-- > 0;)
        term_add_item(&items, ABP_NO_SPAN, list->items[i].value);
    return term_take_items(d, term_new(d, TERM_LIST, NULL, NULL), &items);
}

const term *dhall_text_show(dhall *d, const term *const *arguments)
{
    static const char specials[] = "\"\\\b\f\n\r\t";
    static const char names[] = "\"\\bfnrt";
    static const char hex[] = "0123456789ABCDEF";
    if (!term_is_plain_text(arguments[0]))
        return NULL;
    abp_span text = arguments[0]->text;
    abp_buffer out = dhall_buffer(d);
    dhall_spend(d, text.size);
    abp_buffer_add_char(&out, '"');
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        const char *special = c ? strchr(specials, c) : NULL;
        if (special)
            abp_buffer_add(&out, (char[]){'\\', names[special - specials]}, 2);
        else if (c == '$' || (unsigned char)c < ' ')
            abp_buffer_add(&out, (char[]){'\\', 'u', '0', '0', hex[c / 16], hex[c % 16]}, 6);
        else
            abp_buffer_add_char(&out, c);
    }
    abp_buffer_add_char(&out, '"');
    return term_leaf(d, TERM_TEXT, dhall_finish(d, &out));
}

const term *dhall_text_replace(dhall *d, const term *const *arguments)
{
    abp_span needle = arguments[0]->text;
    abp_span rest = arguments[2]->text;
    if (!term_is_plain_text(arguments[0]))
        return NULL;
    if (!needle.size)
        return arguments[2];
    if (!term_is_plain_text(arguments[2]))
        return NULL;
    const term *result = term_leaf(d, TERM_TEXT, abp_span_of(""));
    dhall_spend(d, rest.size / 8);
    for (size_t at = 0; at + needle.size <= rest.size;) {
        if (rest.data[at] != needle.data[0] ||
            term_compare_names(d, (abp_span){rest.data + at, needle.size}, needle) != 0) {
            at++;
            continue;
        }
        result = dhall_join_text(d, result, term_leaf(d, TERM_TEXT, (abp_span){rest.data, at}));
        result = dhall_join_text(d, result, arguments[1]);
        rest = abp_span_after(rest, at + needle.size);
        at = 0;
    }
    return dhall_join_text(d, result, term_leaf(d, TERM_TEXT, rest));
}
