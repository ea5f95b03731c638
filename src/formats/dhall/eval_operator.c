/* The operators on Bool, Natural, Text and List. */
#include "formats/dhall/eval.h"
#include "formats/dhall/number.h"

/*
 * A joined text or list lies in the middle of a larger block, of which [low, high) is in use. A
 * later join that adds to either end of that range fills the block in place, which disturbs no
 * value, so a fold that grows a list takes linear time.
 */
struct term_room {
    char *start, *low, *high, *end;
};

static abp_span join(dhall *d, term *joined, const term *left, abp_span first, const term *right,
                     abp_span second)
{
    size_t size = first.size + second.size;
    if (!first.size || !second.size) {
        joined->room = first.size ? left->room : right->room;
        return first.size ? first : second;
    }
    struct term_room *room = joined->room = left->room;
    if (room && first.data + first.size == room->high &&
        second.size <= (size_t)(room->end - room->high)) {
        memcpy(room->high, second.data, second.size);
        room->high += second.size;
        return (abp_span){first.data, size};
    }
    room = joined->room = right->room;
    if (room && second.data == room->low && first.size <= (size_t)(room->low - room->start)) {
        room->low -= first.size;
        return (abp_span){memcpy(room->low, first.data, first.size), size};
    }
    size_t margin = size / 2 / sizeof(term_item) * sizeof(term_item);
    char *block = dhall_alloc(d, size + 2 * margin, 1);
    room = joined->room = dhall_alloc(d, 1, sizeof *room);
    *room =
        (struct term_room){block, block + margin, block + margin + size, block + size + 2 * margin};
    memcpy(room->low, first.data, first.size);
    memcpy(room->low + first.size, second.data, second.size);
    return (abp_span){room->low, size};
}

static abp_span item_bytes(const term *t)
{
    return (abp_span){(const char *)t->items, t->count * sizeof *t->items};
}

static const term *join_lists(dhall *d, const term *left, const term *right)
{
    if (left->kind == TERM_EMPTY_LIST || right->kind == TERM_EMPTY_LIST)
        return left->kind == TERM_EMPTY_LIST ? right : left;
    if (left->kind != TERM_LIST || right->kind != TERM_LIST)
        return term_operation(d, OP_LIST_APPEND, left, right);
    term *t = term_new(d, TERM_LIST, NULL, NULL);
    t->items = (const void *)join(d, t, left, item_bytes(left), right, item_bytes(right)).data;
    t->count = left->count + right->count;
    return t;
}

/* "${t}", unless `t` is a literal already. */
static const term *as_literal(dhall *d, const term *t)
{
    if (t->kind == TERM_TEXT)
        return t;
    term *literal = term_of_items(d, TERM_TEXT, &(term_item){abp_span_of(""), t}, 1);
    literal->text = abp_span_of("");
    return literal;
}

const term *dhall_join_text(dhall *d, const term *left, const term *right)
{
    if (term_is_plain_text(left) && !left->text.size)
        return right;
    if (term_is_plain_text(right) && !right->text.size)
        return left;
    left = as_literal(d, left);
    right = as_literal(d, right);
    term *t = term_copy(d, left);
    if (!right->count) {
        t->text = join(d, t, left, left->text, right, right->text);
        return t;
    }
    abp_buffer chunks = dhall_buffer(d);
    abp_buffer_add_span(&chunks, item_bytes(left));
    term_add_item(&chunks, join(d, t, left, left->text, right, right->items[0].name),
                  right->items[0].value);
    abp_buffer_add_span(&chunks, abp_span_after(item_bytes(right), sizeof(term_item)));
    t->text = right->text;
    t->room = right->room;
    return term_take_items(d, t, &chunks);
}

static bool is_bool(const term *t, bool value)
{
    return t->kind == TERM_BOOL && t->op == value;
}

static const term *logic(dhall *d, term_operator op, const term *left, const term *right)
{
    bool identity = op == OP_AND || op == OP_EQUAL;
    bool comparison = op == OP_EQUAL || op == OP_NOT_EQUAL;
    if (is_bool(left, identity))
        return right;
    if (is_bool(right, identity))
        return left;
    if (!comparison && (is_bool(left, !identity) || is_bool(right, !identity)))
        return term_bool(d, !identity);
    if (dhall_equal(d, left, right))
        return comparison ? term_bool(d, identity) : left;
    return term_operation(d, op, left, right);
}

static bool is_natural(const term *t, uint64_t value)
{
    return t->kind == TERM_NATURAL && magnitude_clamp(t->text) == value;
}

static const term *arithmetic(dhall *d, term_operator op, const term *left, const term *right)
{
    bool times = op == OP_TIMES;
    if (is_natural(left, times) || (times && is_natural(right, 0)))
        return right;
    if (is_natural(right, times) || (times && is_natural(left, 0)))
        return left;
    if (left->kind != TERM_NATURAL || right->kind != TERM_NATURAL)
        return term_operation(d, op, left, right);
    magnitude_operation operation = times ? MAGNITUDE_MULTIPLY : MAGNITUDE_ADD;
    return term_leaf(d, TERM_NATURAL, magnitude_compute(d, operation, left->text, right->text));
}

const term *dhall_operate(dhall *d, term_operator op, const term *left, const term *right)
{
    switch (op) {
    case OP_OR:
    case OP_AND:
    case OP_EQUAL:
    case OP_NOT_EQUAL:
        return logic(d, op, left, right);
    case OP_PLUS:
    case OP_TIMES:
        return arithmetic(d, op, left, right);
    case OP_TEXT_APPEND:
        return dhall_join_text(d, left, right);
    case OP_LIST_APPEND:
        return join_lists(d, left, right);
    case OP_COMBINE:
    case OP_PREFER:
    case OP_COMBINE_TYPES:
        return dhall_merge_records(d, op, left, right);
    case OP_COMPLETE:
        return dhall_merge_records(d, OP_PREFER, dhall_select(d, left, abp_span_of("default")),
                                   right);
    default:
        return term_operation(d, op, left, right);
    }
}
