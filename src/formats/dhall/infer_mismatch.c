/* Saying where and how two types differ. */
#include "formats/dhall/eval.h"
#include "formats/dhall/infer.h"

enum { SHOWN_DEPTH = 3, SHOWN_FIELDS = 4 };

static void describe(dhall *d, abp_buffer *out, const term *type, int depth);

static void describe_names(dhall *d, abp_buffer *out, const term *type)
{
    bool record = type->kind == TERM_RECORD_TYPE;
    abp_buffer_add_text(out, record ? "{" : "<");
    for (size_t i = 0; i < type->count && i <= SHOWN_FIELDS; i++) {
        abp_buffer_add_text(out, !i ? " " : record ? ", " : " | ");
        abp_buffer_add_text(out, i < SHOWN_FIELDS ? dhall_excerpt(d, type->items[i].name) : "...");
    }
    abp_buffer_printf(out, "%s%c", type->count ? " " : "", record ? '}' : '>');
}

static void describe_operand(dhall *d, abp_buffer *out, const term *type, int depth)
{
    bool compound = type->kind == TERM_APPLY || type->kind == TERM_PI;
    abp_buffer_add_text(out, compound ? "(" : "");
    describe(d, out, type, depth);
    abp_buffer_add_text(out, compound ? ")" : "");
}

/* An outline of a type, short whatever its size. */
static void describe(dhall *d, abp_buffer *out, const term *type, int depth)
{
    if (type->kind == TERM_BUILTIN) {
        abp_buffer_add_text(out, builtin_name(type));
    } else if (type->kind == TERM_UNKNOWN) {
        abp_buffer_add_text(out, dhall_excerpt(d, type->text));
    } else if (type->kind == TERM_RECORD_TYPE || type->kind == TERM_UNION) {
        describe_names(d, out, type);
    } else if (type->kind == TERM_APPLY && depth < SHOWN_DEPTH) {
        describe(d, out, type->a, depth + 1);
        abp_buffer_add_char(out, ' ');
        describe_operand(d, out, type->b, depth + 1);
    } else if (type->kind == TERM_PI && depth < SHOWN_DEPTH) {
        describe_operand(d, out, type->a, depth + 1);
        abp_buffer_add_text(out, " -> ");
        describe(d, out, dhall_instantiate(d, type, term_leaf(d, TERM_UNKNOWN, type->text)),
                 depth + 1);
    } else {
        abp_buffer_add_text(out, "...");
    }
}

static const char *outline(dhall *d, const term *type)
{
    abp_buffer out = dhall_buffer(d);
    describe(d, &out, type, 0);
    return dhall_finish(d, &out).data;
}

void infer_refuse(dhall *d, const term *at, const term *found, const char *expected)
{
    dhall_fail(d, DHALL_INVALID, at->position, "expected %s, but this has the type %s", expected,
               outline(d, found));
}

/* The expression for a field, where the record is written out. */
static const term *place_of_field(dhall *d, const term *at, abp_span name)
{
    const term_item *field = at->kind == TERM_RECORD ? term_find(d, at, name) : NULL;
    return field ? field->value : at;
}

/* Of two record types that differ: fails if their names do, or gives the first field that does. */
static size_t differing_field(dhall *d, const term *at, const term *found, const term *expected)
{
    for (size_t i = 0; i < found->count; i++) {
        abp_span name = found->items[i].name;
        if (!term_find(d, expected, name))
            dhall_fail(d, DHALL_INVALID, place_of_field(d, at, name)->position,
                       "the expected record type has no field `%s`", dhall_excerpt(d, name));
    }
    for (size_t i = 0; i < expected->count; i++)
        if (!term_find(d, found, expected->items[i].name))
            dhall_fail(d, DHALL_INVALID, at->position, "a record here lacks the field `%s`",
                       dhall_excerpt(d, expected->items[i].name));
    size_t i = 0;
    while (dhall_equal(d, found->items[i].value, expected->items[i].value))
        i++;
    return i;
}

static bool hold_records(const term *found, const term *expected, builtin_id container)
{
    const term *left = builtin_argument(found, container);
    const term *right = builtin_argument(expected, container);
    return left && right && left->kind == TERM_RECORD_TYPE && right->kind == TERM_RECORD_TYPE;
}

void infer_need_equal(dhall *d, const term *at, const term *found, const term *expected)
{
    if (dhall_equal(d, found, expected))
        return;
    abp_span field = ABP_NO_SPAN;
    for (;;) {
        if (hold_records(found, expected, BUILTIN_LIST) ||
            hold_records(found, expected, BUILTIN_OPTIONAL)) {
            at = at->kind == TERM_LIST ? at->items[0].value : at->kind == TERM_SOME ? at->a : at;
            found = found->b;
            expected = expected->b;
        }
        if (found->kind != TERM_RECORD_TYPE || expected->kind != TERM_RECORD_TYPE)
            break;
        size_t i = differing_field(d, at, found, expected);
        field = found->items[i].name;
        at = place_of_field(d, at, field);
        found = found->items[i].value;
        expected = expected->items[i].value;
    }
    const term *wanted = builtin_argument(expected, BUILTIN_OPTIONAL);
    dhall_fail(
        d, DHALL_INVALID, at->position, "expected %s, but %s has the type %s%s",
        outline(d, expected),
        field.data ? abp_format(&d->arena, "the field `%s`", dhall_excerpt(d, field)) : "this",
        outline(d, found), wanted && dhall_equal(d, wanted, found) ? "; put `Some` before it" : "");
}
