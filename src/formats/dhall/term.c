#include "formats/dhall/term.h"

#include <math.h>

enum { BYTES_PER_STEP = 64 };

term *term_new(dhall *d, term_kind kind, const term *a, const term *b)
{
    term *t = dhall_alloc(d, 1, sizeof *t);
    t->kind = (uint8_t)kind;
    t->a = a;
    t->b = b;
    return t;
}

term *term_copy(dhall *d, const term *t)
{
    return memcpy(dhall_alloc(d, 1, sizeof *t), t, sizeof *t);
}

term *term_leaf(dhall *d, term_kind kind, abp_span text)
{
    term *t = term_new(d, kind, NULL, NULL);
    t->text = text;
    return t;
}

term *term_operation(dhall *d, term_operator op, const term *a, const term *b)
{
    term *t = term_new(d, TERM_OPERATOR, a, b);
    t->op = (uint8_t)op;
    return t;
}

term *term_bool(dhall *d, bool value)
{
    term *t = term_new(d, TERM_BOOL, NULL, NULL);
    t->op = value;
    return t;
}

/* There is one NaN, so that doubles are equal exactly when their bits are. */
term *term_double(dhall *d, double value)
{
    term *t = term_new(d, TERM_DOUBLE, NULL, NULL);
    t->number = isnan(value) ? NAN : value;
    return t;
}

term *term_of_items(dhall *d, term_kind kind, const term_item *items, size_t count)
{
    term *t = term_new(d, kind, NULL, NULL);
    if (count)
        t->items = memcpy(dhall_alloc(d, count, sizeof *items), items, count * sizeof *items);
    t->count = count;
    return t;
}

void term_add_item(abp_buffer *items, abp_span name, const term *value)
{
    abp_buffer_add(items, &(term_item){name, value}, sizeof(term_item));
}

term *term_take_items(dhall *d, term *t, abp_buffer *items)
{
    dhall_spend(d, 1);
    t->items = (const void *)items->data;
    t->count = items->size / sizeof(term_item);
    return t;
}

term *term_sort(dhall *d, term *t)
{
    if (t->count < 2)
        return t;
    abp_index index = abp_index_new(&d->arena, t->count);
    for (size_t i = 0; i < t->count; i++) {
        dhall_spend(d, 1 + t->items[i].name.size / BYTES_PER_STEP);
        abp_index_add(&index, t->items[i].name, t->items[i].value);
    }
    abp_index_sort(&index);
    dhall_spend(d, t->count);
    term_item *items = dhall_alloc(d, t->count, sizeof *items);
    for (size_t i = 0; i < t->count; i++)
        items[i] = (term_item){index.entries[i].key, index.entries[i].value};
    t->items = items;
    return t;
}

int term_compare_names(dhall *d, abp_span a, abp_span b)
{
    dhall_spend(d, 1 + (a.size < b.size ? a.size : b.size) / BYTES_PER_STEP);
    return abp_span_compare(a, b);
}

const term_item *term_find(dhall *d, const term *t, abp_span name)
{
    for (size_t low = 0, high = t->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = term_compare_names(d, name, t->items[middle].name);
        if (order == 0)
            return &t->items[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

const term_scope *term_bind(dhall *d, const term_scope *outer, abp_span name, const term *value,
                            const term *type)
{
    term_scope *scope = dhall_alloc(d, 1, sizeof *scope);
    *scope = (term_scope){outer, name, value, type};
    return scope;
}

const term_scope *term_look_up(dhall *d, const term_scope *scope, abp_span name, uint64_t *index)
{
    for (; scope; scope = scope->outer)
        if (term_compare_names(d, scope->name, name) == 0 && (*index)-- == 0)
            break;
    return scope;
}
