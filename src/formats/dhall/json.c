#include "formats/dhall/json.h"

#include "formats/dhall/builtin.h"
#include "formats/dhall/eval.h"
#include "formats/dhall/number.h"
#include "json/limits.h"
#include "json/write.h"

#include <math.h>

typedef struct writer {
    dhall *d;
    abp_buffer out;
    bool shape;
    abp_buffer positions;
    dhall_position position; /* of the innermost value that has one */
    size_t depth;
    size_t charged;
} writer;

static void put(writer *w, const term *value);

static void put_items(writer *w, const term *value)
{
    bool record = value->kind == TERM_RECORD;
    abp_put_open(&w->out, record ? '{' : '[');
    for (size_t i = 0; i < value->count; i++) {
        if (record)
            abp_put_name_span(&w->out, value->items[i].name);
        put(w, value->items[i].value);
    }
    abp_put_close(&w->out, record ? '}' : ']');
}

/* A constructor that still lacks its argument is a function. */
static term_item alternative_of(dhall *d, const term *value)
{
    term_item chosen = dhall_alternative(value);
    const term_item *declared =
        chosen.name.data && value->kind == TERM_FIELD ? term_find(d, value->a, chosen.name) : NULL;
    return declared && declared->value ? (term_item){ABP_NO_SPAN, NULL} : chosen;
}

static void put_shape(writer *w, const term *value)
{
    static const char *const names[TERM_KINDS] = {
        [TERM_TEXT] = "Text",       [TERM_BOOL] = "Bool",     [TERM_NATURAL] = "Natural",
        [TERM_INTEGER] = "Integer", [TERM_DOUBLE] = "Double", [TERM_BYTES] = "Bytes",
        [TERM_DATE] = "Date",       [TERM_TIME] = "Time",     [TERM_ZONE] = "TimeZone",
    };
    term_item chosen = alternative_of(w->d, value);
    if (!chosen.name.data) {
        abp_put_text(&w->out, names[value->kind] ? names[value->kind] : "a function or a type");
        return;
    }
    abp_put_open(&w->out, '{');
    abp_put_name(&w->out,
                 value->kind == TERM_SOME
                     ? DHALL_SOME
                     : abp_format(&w->d->arena, "`%.*s", (int)chosen.name.size, chosen.name.data));
    put(w, chosen.value);
    abp_put_close(&w->out, '}');
}

/* A whole number that a double would round is written as a string of digits. */
static void put_whole_number(writer *w, const term *value)
{
    uint64_t magnitude = magnitude_clamp(value->text);
    if (magnitude <= ABP_MAX_INTEGER)
        abp_put_integer(&w->out, value->op ? -(int64_t)magnitude : (int64_t)magnitude);
    else
        abp_put_text(&w->out, abp_format(&w->d->arena, "%s%s", value->op ? "-" : "",
                                         magnitude_write(w->d, value->text).data));
}

static void put_scalar(writer *w, const term *value)
{
    enum { DOUBLE_STEPS = 256 };
    term_item chosen = alternative_of(w->d, value);
    if (chosen.value) {
        put(w, chosen.value);
    } else if (chosen.name.data) {
        abp_put_string(&w->out, chosen.name);
    } else if (value->kind == TERM_TEXT || (value->kind >= TERM_DATE && value->kind <= TERM_ZONE)) {
        abp_put_string(&w->out, value->text);
    } else if (value->kind == TERM_NATURAL || value->kind == TERM_INTEGER) {
        put_whole_number(w, value);
    } else if (value->kind == TERM_BOOL) {
        abp_put_bool(&w->out, value->op);
    } else if (value->kind == TERM_DOUBLE && isfinite(value->number)) {
        dhall_spend(w->d, DOUBLE_STEPS);
        abp_put_number(&w->out, value->number);
    } else {
        abp_put_null(&w->out);
    }
}

/* For a map's entry or its type: the key, which is otherwise NULL. */
static const term *map_key(const term *entry)
{
    bool is_entry = (entry->kind == TERM_RECORD || entry->kind == TERM_RECORD_TYPE) &&
                    entry->count == 2 && abp_span_is(entry->items[0].name, "mapKey") &&
                    abp_span_is(entry->items[1].name, "mapValue");
    return is_entry ? entry->items[0].value : NULL;
}

/* A list of { mapKey : Text, mapValue } is an object, unless a key repeats. */
static const term *as_record_if_map(dhall *d, const term *list)
{
    const term *key = map_key(list->count ? list->items[0].value : list->a->b);
    if (!key || !(key->kind == TERM_TEXT || builtin_is(key, BUILTIN_TEXT)))
        return list;
    abp_buffer fields = dhall_buffer(d);
    for (size_t i = 0; i < list->count; i++) {
        const term *entry = list->items[i].value;
        term_add_item(&fields, entry->items[0].value->text, entry->items[1].value);
    }
    term *record = term_sort(d, term_take_items(d, term_new(d, TERM_RECORD, NULL, NULL), &fields));
    for (size_t i = 1; i < record->count; i++)
        if (abp_span_equal(record->items[i - 1].name, record->items[i].name))
            return list;
    return record;
}

/* `Some x` and an alternative with a value are written as that value, and have no node. */
static void note_position(writer *w, const term *value)
{
    w->position = value->position ? value->position : w->position;
    if (!dhall_alternative(value).value)
        abp_buffer_add(&w->positions, &w->position, sizeof w->position);
}

static void put(writer *w, const term *value)
{
    if (++w->depth > abp_open_limits.most[ABP_LIMIT_DEPTH])
        dhall_fail(w->d, DHALL_LIMIT, 0, "the value nests deeper than the limit of %zu",
                   (size_t)abp_open_limits.most[ABP_LIMIT_DEPTH]);
    dhall_position outer = w->position;
    if (value && !w->shape)
        note_position(w, value);
    if (!value || builtin_argument(value, BUILTIN_NONE))
        abp_put_null(&w->out);
    else if (value->kind == TERM_RECORD)
        put_items(w, value);
    else if (value->kind == TERM_LIST || value->kind == TERM_EMPTY_LIST)
        put_items(w, w->shape ? value : as_record_if_map(w->d, value));
    else
        (w->shape ? put_shape : put_scalar)(w, value);
    w->position = outer;
    w->depth--;
    dhall_spend(w->d, 1);
    dhall_spend_bytes(w->d, w->out.size - w->charged);
    w->charged = w->out.size;
}

abp_span dhall_json_value(dhall *d, const term *value, abp_span *positions)
{
    writer w = {.d = d, .out = dhall_buffer(d), .positions = dhall_buffer(d)};
    put(&w, value);
    *positions = dhall_finish(d, &w.positions);
    return dhall_finish(d, &w.out);
}

abp_span dhall_json_shape(dhall *d, const term *value)
{
    writer w = {.d = d, .out = dhall_buffer(d), .shape = true};
    put(&w, value);
    return dhall_finish(d, &w.out);
}
