/* From an expression to the standard's binary encoding. */
#include "cbor/encode.h"

#include "formats/dhall/binary.h"
#include "formats/dhall/builtin.h"
#include "formats/dhall/eval.h"
#include "formats/dhall/number.h"

typedef struct encoder {
    dhall *d;
    abp_buffer out;
    bool alpha;
    const term_scope *scope; /* only the names */
} encoder;

static void put(encoder *e, const term *t);

static void put_label(encoder *e, term_kind label, size_t operands)
{
    abp_cbor_put_array(&e->out, 1 + operands);
    abp_cbor_put_unsigned(&e->out, label);
}

/* The binding's own position among all bindings; a free variable is shifted past them. */
static void put_variable(encoder *e, const term *t)
{
    bool blank = abp_span_is(t->text, "_");
    uint64_t index = t->index;
    if (e->alpha) {
        const term_scope *binding = term_look_up(e->d, e->scope, t->text, &index);
        uint64_t inner = 0;
        for (const term_scope *s = e->scope; s != binding; s = s->outer)
            inner++;
        index = binding ? inner : blank ? index + inner : index;
        blank |= binding != NULL;
    }
    if (!blank) {
        abp_cbor_put_array(&e->out, 2);
        abp_cbor_put_string(&e->out, t->text);
    }
    abp_cbor_put_unsigned(&e->out, index);
}

static void put_function(encoder *e, const term *t)
{
    bool named = !e->alpha && !abp_span_is(t->text, "_");
    put_label(e, t->kind, named ? 3 : 2);
    if (named)
        abp_cbor_put_string(&e->out, t->text);
    put(e, t->a);
    e->scope = term_bind(e->d, e->scope, t->text, NULL, NULL);
    put(e, t->b);
}

static void put_bindings(encoder *e, const term *t)
{
    size_t count = 0;
    for (const term *binding = t; binding->kind == TERM_LET; binding = binding->c)
        count++;
    put_label(e, TERM_LET, 3 * count + 1);
    for (; t->kind == TERM_LET; t = t->c) {
        abp_cbor_put_string(&e->out, e->alpha ? abp_span_of("_") : t->text);
        put(e, t->a);
        put(e, t->b);
        e->scope = term_bind(e->d, e->scope, t->text, NULL, NULL);
    }
    put(e, t);
}

/* f x y is one array. `later` counts the arguments that follow this call's. */
static void put_application(encoder *e, const term *t, size_t later)
{
    dhall_enter(e->d);
    if (t->kind == TERM_APPLY)
        put_application(e, t->a, later + 1);
    else
        put_label(e, TERM_APPLY, 1 + later);
    put(e, t->kind == TERM_APPLY ? t->b : t);
    dhall_leave(e->d);
}

static void put_number(encoder *e, abp_span magnitude, bool negative)
{
    if (negative)
        magnitude = magnitude_compute(e->d, MAGNITUDE_SUBTRACT, magnitude, magnitude_of(e->d, 1));
    if (magnitude.size > sizeof(uint64_t)) {
        abp_cbor_put_tag(&e->out, negative ? CBOR_NEGATIVE_BIGNUM : CBOR_BIGNUM);
        abp_cbor_put_bytes(&e->out, magnitude);
    } else {
        (negative ? abp_cbor_put_negative : abp_cbor_put_unsigned)(&e->out,
                                                                   magnitude_clamp(magnitude));
    }
}

static void put_digits(encoder *e, const char *digits, size_t count)
{
    put_number(e, magnitude_read(e->d, (abp_span){digits, count}, 10), false);
}

/* Seconds are a decimal fraction, RFC 8949 §3.4.4. */
static void put_seconds(encoder *e, abp_span seconds)
{
    abp_buffer digits = dhall_buffer(e->d);
    abp_buffer_add_span(&digits, abp_span_split(&seconds, '.'));
    abp_buffer_add_span(&digits, seconds);
    abp_span all = dhall_finish(e->d, &digits);
    abp_cbor_put_tag(&e->out, CBOR_DECIMAL);
    abp_cbor_put_array(&e->out, 2);
    abp_cbor_put_integer(&e->out, 2 - (int64_t)all.size);
    put_digits(e, all.data, all.size);
}

static void put_temporal(encoder *e, const term *t)
{
    const char *at = t->text.data;
    put_label(e, t->kind, 3);
    if (t->kind == TERM_ZONE) {
        abp_cbor_put_bool(&e->out, *at++ == '+');
    } else if (t->kind == TERM_DATE) {
        put_digits(e, at, 4);
        at += strlen("0000-");
    }
    put_digits(e, at, 2);
    put_digits(e, at + 3, 2);
    if (t->kind == TERM_TIME)
        put_seconds(e, abp_span_after(t->text, strlen("00:00:")));
}

static void put_items(encoder *e, const term *t, bool names, bool values)
{
    for (size_t i = 0; i < t->count; i++) {
        if (t->kind == TERM_WITH && abp_span_is(t->items[i].name, DHALL_OPTIONAL_STEP))
            abp_cbor_put_unsigned(&e->out, 0);
        else if (names)
            abp_cbor_put_string(&e->out, t->items[i].name);
        if (values)
            put(e, t->items[i].value);
    }
}

static void put_import(encoder *e, const term *t)
{
    bool remote = t->op <= IMPORT_HTTPS;
    put_label(e, TERM_IMPORT, (remote ? 5 : 3) + t->count);
    if (t->b) {
        char multihash[2 + DHALL_PIN_SIZE] = DHALL_MULTIHASH;
        memcpy(multihash + 2, t->b->text.data, DHALL_PIN_SIZE);
        abp_cbor_put_bytes(&e->out, (abp_span){multihash, sizeof multihash});
    } else {
        abp_cbor_put_null(&e->out);
    }
    abp_cbor_put_unsigned(&e->out, t->mode);
    abp_cbor_put_unsigned(&e->out, t->op);
    if (remote)
        put(e, t->a);
    put_items(e, t, true, false);
    if (remote && t->text.data)
        abp_cbor_put_string(&e->out, t->text);
    else if (remote)
        abp_cbor_put_null(&e->out);
}

static void put_projection(encoder *e, const term *t)
{
    put_label(e, t->kind, 1 + (t->b ? 1 : t->count));
    put(e, t->a);
    put_items(e, t, true, false);
    if (t->b) {
        abp_cbor_put_array(&e->out, 1);
        put(e, t->b);
    }
}

/* The label, a number or null that some forms have, and then whichever children are there. */
static void put_plain(encoder *e, const term *t)
{
    const term *element = t->kind == TERM_EMPTY_LIST ? builtin_argument(t->a, BUILTIN_LIST) : NULL;
    const term *children[] = {element ? element : t->a, t->b, t->c};
    bool marked = t->kind == TERM_OPERATOR || t->kind == TERM_LIST || t->kind == TERM_SOME;
    size_t count = 0;
    while (count < ABP_COUNT(children) && children[count])
        count++;
    put_label(e, element ? TERM_LIST : t->kind, marked + count + t->count);
    if (t->kind == TERM_OPERATOR)
        abp_cbor_put_unsigned(&e->out, t->op);
    else if (marked)
        abp_cbor_put_null(&e->out);
    for (size_t i = 0; i < count; i++)
        put(e, children[i]);
    put_items(e, t, false, true);
}

static void put_data(encoder *e, const term *t)
{
    put_label(e, t->kind, t->kind == TERM_TEXT ? 2 * t->count + 1 : 1);
    if (t->kind == TERM_BYTES) {
        abp_cbor_put_bytes(&e->out, t->text);
    } else if (t->kind == TERM_TEXT) {
        put_items(e, t, true, true);
        abp_cbor_put_string(&e->out, t->text);
    } else {
        put_number(e, t->text, t->op);
    }
}

static void put_fields(encoder *e, const term *t)
{
    put_label(e, t->kind, 1);
    abp_cbor_put_map(&e->out, t->count);
    put_items(e, t, true, true);
}

static void put_field(encoder *e, const term *t)
{
    put_label(e, t->kind, 2);
    put(e, t->a);
    abp_cbor_put_string(&e->out, t->text);
}

static void put_with(encoder *e, const term *t)
{
    put_label(e, t->kind, 3);
    put(e, t->a);
    abp_cbor_put_array(&e->out, t->count);
    put_items(e, t, true, false);
    put(e, t->b);
}

static void put_unlabelled(encoder *e, const term *t)
{
    if (t->kind == TERM_BUILTIN)
        abp_cbor_put_string(&e->out, abp_span_of(builtin_name(t)));
    else if (t->kind == TERM_BOOL)
        abp_cbor_put_bool(&e->out, t->op);
    else if (t->kind == TERM_DOUBLE)
        abp_cbor_put_float(&e->out, t->number);
    else
        put(e, dhall_quote(e->d, NULL, t->a));
}

/* Any other form is plain. */
static void (*const forms[TERM_KINDS])(encoder *e, const term *t) = {
    [TERM_LAMBDA] = put_function,    [TERM_PI] = put_function,     [TERM_RECORD_TYPE] = put_fields,
    [TERM_RECORD] = put_fields,      [TERM_UNION] = put_fields,    [TERM_FIELD] = put_field,
    [TERM_PROJECT] = put_projection, [TERM_NATURAL] = put_data,    [TERM_INTEGER] = put_data,
    [TERM_TEXT] = put_data,          [TERM_BYTES] = put_data,      [TERM_IMPORT] = put_import,
    [TERM_LET] = put_bindings,       [TERM_WITH] = put_with,       [TERM_DATE] = put_temporal,
    [TERM_TIME] = put_temporal,      [TERM_ZONE] = put_temporal,   [TERM_VARIABLE] = put_variable,
    [TERM_BUILTIN] = put_unlabelled, [TERM_BOOL] = put_unlabelled, [TERM_DOUBLE] = put_unlabelled,
    [TERM_KNOWN] = put_unlabelled,
};

static void put(encoder *e, const term *t)
{
    const term_scope *scope = e->scope;
    dhall_enter(e->d);
    if (!t)
        abp_cbor_put_null(&e->out);
    else if (t->kind == TERM_APPLY)
        put_application(e, t, 0);
    else
        (forms[t->kind] ? forms[t->kind] : put_plain)(e, t);
    dhall_leave(e->d);
    e->scope = scope;
}

abp_span dhall_encode(dhall *d, const term *expression, bool alpha)
{
    encoder e = {d, dhall_buffer(d), alpha, NULL};
    put(&e, expression);
    return dhall_finish(d, &e.out);
}
