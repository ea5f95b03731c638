/* From the standard's binary encoding to an expression. */
#include "cbor/head.h"
#include "formats/dhall/binary.h"
#include "formats/dhall/builtin.h"
#include "formats/dhall/number.h"
#include "formats/dhall/parse.h"

#include <inttypes.h>

enum { MAJOR_BYTES = 2, MAJOR_TAG = 6, MAJOR_SHIFT = 5 };

typedef struct decoder {
    dhall *d;
    abp_span rest;
} decoder;

/* A head, where a byte string or a tag is FOREIGN and told apart by its major type. */
typedef struct item {
    abp_head head;
    int major;
} item;

static void need(decoder *r, bool holds)
{
    if (!holds)
        dhall_fail(r->d, DHALL_INVALID, 0, "this is not Dhall's binary encoding");
}

/* JSON has no byte strings or tags, so their arguments are read as if they were integers. */
static abp_head foreign_head(decoder *r, int major)
{
    abp_head head = abp_head_read_as_unsigned(r->rest);
    need(r, head.type == ABP_HEAD_UNSIGNED);
    head.type = ABP_HEAD_FOREIGN;
    if (major == MAJOR_BYTES) {
        need(r, head.argument <= r->rest.size - head.size);
        head.text = (abp_span){r->rest.data + head.size, (size_t)head.argument};
        head.size += head.text.size;
    }
    return head;
}

static item next(decoder *r)
{
    for (;;) {
        dhall_spend(r->d, 1);
        need(r, r->rest.size > 0);
        int major = (unsigned char)r->rest.data[0] >> MAJOR_SHIFT;
        bool foreign = major == MAJOR_BYTES || major == MAJOR_TAG;
        abp_head head = foreign ? foreign_head(r, major) : abp_head_read(r->rest);
        need(r, foreign || head.type < ABP_HEAD_INDEFINITE);
        r->rest = abp_span_after(r->rest, head.size);
        if (major != MAJOR_TAG || head.argument != CBOR_SELF_DESCRIBED)
            return (item){head, major};
    }
}

static abp_head_type peek(const decoder *r)
{
    decoder copy = *r;
    return next(&copy).head.type;
}

static abp_head take(decoder *r, abp_head_type type)
{
    abp_head head = next(r).head;
    need(r, head.type == type);
    return head;
}

static bool take_null(decoder *r)
{
    return peek(r) == ABP_HEAD_NULL && take(r, ABP_HEAD_NULL).size;
}

static uint64_t take_number(decoder *r, uint64_t most)
{
    uint64_t number = take(r, ABP_HEAD_UNSIGNED).argument;
    need(r, number <= most);
    return number;
}

static abp_span take_bytes(decoder *r)
{
    item bytes = next(r);
    need(r, bytes.major == MAJOR_BYTES);
    return bytes.head.text;
}

static abp_span take_text(decoder *r)
{
    abp_span text = take(r, ABP_HEAD_TEXT).text;
    need(r, abp_utf8_valid_size(text) == text.size);
    return text;
}

static abp_span take_label(decoder *r)
{
    abp_span label = take_text(r);
    for (size_t i = 0; i < label.size; i++)
        need(r, label.data[i] >= ' ' && label.data[i] <= '~' && label.data[i] != '`');
    return label;
}

static const term *expression(decoder *r);

static const term *optional(decoder *r)
{
    return take_null(r) ? NULL : expression(r);
}

/* Each form fills `t` from the `count` items that follow its label. */
typedef void form(decoder *r, term *t, uint64_t count);

static void children(decoder *r, term *t, uint64_t count)
{
    t->a = expression(r);
    t->b = count > 1 ? expression(r) : NULL;
    t->c = count > 2 ? expression(r) : NULL;
}

static void application(decoder *r, term *t, uint64_t count)
{
    children(r, t, 2);
    for (; count > 2; count--) {
        t->a = term_copy(r->d, t);
        t->b = expression(r);
    }
}

static void function(decoder *r, term *t, uint64_t count)
{
    t->text = count == 3 ? take_label(r) : abp_span_of("_");
    need(r, count == 2 || !abp_span_is(t->text, "_"));
    children(r, t, 2);
}

static void operation(decoder *r, term *t, uint64_t count)
{
    t->op = (uint8_t)take_number(r, OP_COMPLETE);
    children(r, t, count - 1);
}

static void list(decoder *r, term *t, uint64_t count)
{
    if (count == 1) {
        t->kind = TERM_EMPTY_LIST;
        t->a = builtin_apply(r->d, BUILTIN_LIST, expression(r));
        return;
    }
    abp_buffer items = dhall_buffer(r->d);
    need(r, take_null(r));
    while (--count)
        term_add_item(&items, ABP_NO_SPAN, expression(r));
    term_take_items(r->d, t, &items);
}

static void some(decoder *r, term *t, uint64_t count)
{
    need(r, take_null(r));
    children(r, t, count - 1);
}

static void fields(decoder *r, term *t, uint64_t count)
{
    abp_buffer items = dhall_buffer(r->d);
    for (count = take(r, ABP_HEAD_MAP).argument; count; count--) {
        abp_span name = take_label(r);
        term_add_item(&items, name, t->kind == TERM_UNION ? optional(r) : expression(r));
    }
    term_sort(r->d, term_take_items(r->d, t, &items));
}

static void field(decoder *r, term *t, uint64_t count)
{
    children(r, t, count - 1);
    t->text = take_label(r);
}

static void projection(decoder *r, term *t, uint64_t count)
{
    t->a = expression(r);
    if (count == 2 && peek(r) == ABP_HEAD_ARRAY) {
        need(r, take(r, ABP_HEAD_ARRAY).argument == 1);
        t->b = expression(r);
        return;
    }
    abp_buffer names = dhall_buffer(r->d);
    while (--count)
        term_add_item(&names, take_label(r), NULL);
    term_take_items(r->d, t, &names);
}

static void number(decoder *r, term *t, uint64_t count)
{
    (void)count;
    item first = next(r);
    uint64_t tag = first.major == MAJOR_TAG ? first.head.argument : 0;
    bool big = tag == CBOR_BIGNUM || tag == CBOR_NEGATIVE_BIGNUM;
    t->op = first.head.type == ABP_HEAD_NEGATIVE || tag == CBOR_NEGATIVE_BIGNUM;
    need(r, t->op ? t->kind == TERM_INTEGER : big || first.head.type == ABP_HEAD_UNSIGNED);
    t->text =
        big ? magnitude_of_bytes(r->d, take_bytes(r)) : magnitude_of(r->d, first.head.argument);
    if (t->op)
        t->text = magnitude_compute(r->d, MAGNITUDE_ADD, t->text, magnitude_of(r->d, 1));
}

static void text(decoder *r, term *t, uint64_t count)
{
    abp_buffer chunks = dhall_buffer(r->d);
    need(r, count % 2 == 1);
    for (t->text = take_text(r); count > 1; count -= 2) {
        term_add_item(&chunks, t->text, expression(r));
        t->text = take_text(r);
    }
    term_take_items(r->d, t, &chunks);
}

static void import(decoder *r, term *t, uint64_t count)
{
    if (!take_null(r)) {
        abp_span pin = take_bytes(r);
        need(r, pin.size == 2 + DHALL_PIN_SIZE && abp_span_starts_with(pin, DHALL_MULTIHASH));
        t->b = term_leaf(r->d, TERM_BYTES, abp_span_after(pin, 2));
    }
    t->mode = (import_mode)take_number(r, AS_BYTES);
    t->op = (uint8_t)take_number(r, IMPORT_MISSING);
    bool remote = t->op <= IMPORT_HTTPS;
    need(r, remote                        ? count >= 7
            : t->op == IMPORT_MISSING     ? count == 3
            : t->op == IMPORT_ENVIRONMENT ? count == 4
                                          : count >= 4);
    t->a = remote ? optional(r) : NULL;
    abp_buffer path = dhall_buffer(r->d);
    for (count -= remote ? 5 : 3; count; count--)
        term_add_item(&path, take_text(r), NULL);
    if (remote && !take_null(r))
        t->text = take_text(r);
    term_take_items(r->d, t, &path);
}

static void bindings(decoder *r, term *t, uint64_t count)
{
    need(r, count % 3 == 1);
    for (;; count -= 3) {
        t->text = take_label(r);
        t->a = optional(r);
        t->b = expression(r);
        if (count == 4)
            break;
        term *inner = term_new(r->d, TERM_LET, NULL, NULL);
        t->c = inner;
        t = inner;
    }
    t->c = expression(r);
}

static void with(decoder *r, term *t, uint64_t count)
{
    abp_buffer path = dhall_buffer(r->d);
    t->a = expression(r);
    count = take(r, ABP_HEAD_ARRAY).argument;
    need(r, count > 0);
    for (; count; count--) {
        bool step = peek(r) == ABP_HEAD_UNSIGNED && take_number(r, 0) == 0;
        term_add_item(&path, step ? abp_span_of(DHALL_OPTIONAL_STEP) : take_label(r), NULL);
    }
    t->b = expression(r);
    term_take_items(r->d, t, &path);
}

static void add_seconds(decoder *r, abp_buffer *out)
{
    item tag = next(r);
    need(r, tag.major == MAJOR_TAG && tag.head.argument == CBOR_DECIMAL);
    need(r, take(r, ABP_HEAD_ARRAY).argument == 2);
    abp_head exponent = next(r).head;
    bool fraction = exponent.type == ABP_HEAD_NEGATIVE && exponent.argument < DHALL_MAX_FRACTION;
    need(r, fraction || (exponent.type == ABP_HEAD_UNSIGNED && exponent.argument == 0));
    size_t width = 2 + (fraction ? (size_t)exponent.argument + 1 : 0);
    term mantissa = {.kind = TERM_NATURAL};
    number(r, &mantissa, 1);
    abp_span digits = magnitude_write(r->d, mantissa.text);
    need(r, digits.size <= width);
    for (size_t i = 0, zeros = width - digits.size; i < width; i++) {
        abp_buffer_add_text(out, i == 0 ? ":" : i == 2 ? "." : "");
        abp_buffer_add(out, i < zeros ? "0" : &digits.data[i - zeros], 1);
    }
}

static void temporal(decoder *r, term *t, uint64_t count)
{
    (void)count;
    abp_buffer out = dhall_buffer(r->d);
    if (t->kind == TERM_ZONE)
        abp_buffer_add_text(&out, take(r, ABP_HEAD_BOOLEAN).argument ? "+" : "-");
    if (t->kind == TERM_DATE)
        abp_buffer_printf(&out, "%04" PRIu64 "-", take_number(r, 9999));
    abp_buffer_printf(&out, "%02" PRIu64 "%c", take_number(r, 99),
                      t->kind == TERM_DATE ? '-' : ':');
    abp_buffer_printf(&out, "%02" PRIu64, take_number(r, 99));
    if (t->kind == TERM_TIME)
        add_seconds(r, &out);
    t->text = dhall_finish(r->d, &out);
    need(r, dhall_is_temporal(t->kind, t->text));
}

static void bytes(decoder *r, term *t, uint64_t count)
{
    (void)count;
    t->text = take_bytes(r);
}

#define MANY UINT64_MAX

static const struct {
    form *read;
    uint64_t least, most;
} forms[] = {
    [TERM_APPLY] = {application, 2, MANY},
    [TERM_LAMBDA] = {function, 2, 3},
    [TERM_PI] = {function, 2, 3},
    [TERM_OPERATOR] = {operation, 3, 3},
    [TERM_LIST] = {list, 1, MANY},
    [TERM_SOME] = {some, 2, 2},
    [TERM_MERGE] = {children, 2, 3},
    [TERM_RECORD_TYPE] = {fields, 1, 1},
    [TERM_RECORD] = {fields, 1, 1},
    [TERM_UNION] = {fields, 1, 1},
    [TERM_FIELD] = {field, 2, 2},
    [TERM_PROJECT] = {projection, 1, MANY},
    [TERM_IF] = {children, 3, 3},
    [TERM_NATURAL] = {number, 1, 1},
    [TERM_INTEGER] = {number, 1, 1},
    [TERM_TEXT] = {text, 1, MANY},
    [TERM_ASSERT] = {children, 1, 1},
    [TERM_IMPORT] = {import, 3, MANY},
    [TERM_LET] = {bindings, 4, MANY},
    [TERM_ANNOTATION] = {children, 2, 2},
    [TERM_TO_MAP] = {children, 1, 2},
    [TERM_EMPTY_LIST] = {children, 1, 1},
    [TERM_WITH] = {with, 3, 3},
    [TERM_DATE] = {temporal, 3, 3},
    [TERM_TIME] = {temporal, 3, 3},
    [TERM_ZONE] = {temporal, 3, 3},
    [TERM_BYTES] = {bytes, 1, 1},
    [TERM_CONSTRUCTOR] = {children, 1, 1},
};

static const term *variable(decoder *r, abp_span name)
{
    term *t = term_leaf(r->d, TERM_VARIABLE, name);
    t->index = take_number(r, UINT32_MAX);
    return t;
}

static const term *array(decoder *r, uint64_t count)
{
    need(r, count >= 2);
    if (peek(r) == ABP_HEAD_TEXT) {
        abp_span name = take_label(r);
        need(r, count == 2 && !abp_span_is(name, "_"));
        return variable(r, name);
    }
    term_kind kind = (term_kind)take_number(r, ABP_COUNT(forms) - 1);
    need(r, forms[kind].read && count - 1 >= forms[kind].least && count - 1 <= forms[kind].most);
    term *t = term_new(r->d, kind, NULL, NULL);
    dhall_enter(r->d);
    forms[kind].read(r, t, count - 1);
    dhall_leave(r->d);
    return t;
}

static const term *expression(decoder *r)
{
    if (peek(r) == ABP_HEAD_UNSIGNED)
        return variable(r, abp_span_of("_"));
    abp_head head = next(r).head;
    if (head.type == ABP_HEAD_ARRAY)
        return array(r, head.argument);
    if (head.type == ABP_HEAD_BOOLEAN)
        return term_bool(r->d, head.argument);
    if (head.type == ABP_HEAD_FLOAT)
        return term_double(r->d, head.number);
    const term *builtin = head.type == ABP_HEAD_TEXT ? builtin_named(r->d, head.text) : NULL;
    need(r, builtin && builtin->kind == TERM_BUILTIN);
    return builtin;
}

const term *dhall_decode(dhall *d, abp_span encoded)
{
    decoder r = {d, encoded};
    const term *t = expression(&r);
    need(&r, r.rest.size == 0);
    return t;
}
