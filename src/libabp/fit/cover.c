/* Each keyword speaks of one type, so where only one sketch has that type, its word stands. */
#include "fit/algebra.h"

static const unsigned measured_types[ABP_MEASURE_COUNT] = {[ABP_AMOUNT] = ABP_NUMBERS,
                                                           [ABP_LENGTH] = ABP_TYPE(STRING),
                                                           [ABP_ITEM_COUNT] = ABP_TYPE(ARRAY)};

static const abp_json null = {.data = "null", .extent = 1, .length = 4, .canonical = true};

/* Without a reference or branches, and perhaps wider. */
static const abp_sketch *flatten(abp_board *board, const abp_sketch *sketch)
{
    sketch = abp_unfold(board, sketch);
    if (!abp_is_given(&sketch->branches))
        return sketch;
    if (!abp_board_enter(board, sketch, &abp_anything))
        return &abp_anything;
    abp_sketch own = *sketch;
    own.branches = (abp_index){0};
    const abp_sketch *any = &abp_nothing;
    ABP_ENTRIES (branch, sketch->branches)
        any = abp_cover(board, any, branch->value);
    return abp_board_leave(board, abp_meet(board, &own, any));
}

static abp_index values_of(abp_arena *arena, const abp_sketch *sketch)
{
    if (abp_sketch_listed(sketch))
        return *abp_sketch_listed(sketch);
    abp_index values = {0};
    if (sketch->types == ABP_TYPE(NULL)) {
        values.arena = arena;
        abp_index_add(&values, abp_span_of("null"), &null);
    }
    return values;
}

static abp_index cover_values(abp_arena *arena, const abp_sketch *a, const abp_sketch *b)
{
    if (!abp_sketch_listed(a) && !abp_sketch_listed(b))
        return (abp_index){0};
    abp_index first = values_of(arena, a);
    abp_index second = values_of(arena, b);
    return abp_is_given(&first) && abp_is_given(&second)
               ? abp_keys_of_either(arena, &first, &second)
               : (abp_index){0};
}

/* The one that speaks for these types; NULL if both do. */
static const abp_sketch *sole(const abp_sketch *a, const abp_sketch *b, unsigned types)
{
    if (a->types & types)
        return b->types & types ? NULL : a;
    return b->types & types ? b : &abp_anything;
}

static void cover_limits(const abp_sketch *a, const abp_sketch *b, abp_sketch *into)
{
    for (size_t i = 0; i < ABP_SKETCH_LIMITS; i++) {
        const abp_sketch *one = sole(a, b, measured_types[i / 2]);
        if (one)
            into->limits[i] = one->limits[i];
        else if (!isnan(a->limits[i]) && !isnan(b->limits[i]))
            into->limits[i] = (i % 2 ? fmax : fmin)(a->limits[i], b->limits[i]);
    }
}

static void cover_members(abp_board *board, const abp_sketch *a, const abp_sketch *b,
                          abp_sketch *into)
{
    const abp_sketch *one = sole(a, b, ABP_TYPE(OBJECT));
    if (one) {
        into->required = one->required;
        into->properties = one->properties;
        into->others = one->others;
        return;
    }
    abp_index required = abp_keys_of_both(board->work.arena, &a->required, &b->required);
    into->required = required.count ? required : (abp_index){0};
    abp_combine_members(board, a, b, abp_cover, into);
}

const abp_sketch *abp_cover(abp_board *board, const abp_sketch *a, const abp_sketch *b)
{
    if (abp_sketch_is_anything(a) || abp_sketch_is_anything(b))
        return &abp_anything;
    a = flatten(board, a);
    b = flatten(board, b);
    if (!a->types || !b->types || a == b)
        return a->types ? a : b;
    if (!abp_board_enter(board, a, b))
        return &abp_anything;
    abp_sketch either = abp_anything;
    either.types = a->types | b->types;
    either.choices = cover_values(board->work.arena, a, b);
    cover_limits(a, b, &either);
    cover_members(board, a, b, &either);
    const abp_sketch *one = sole(a, b, ABP_TYPE(ARRAY));
    either.items = one ? one->items : abp_cover(board, a->items, b->items);
    either.items = abp_sketch_is_anything(either.items) ? NULL : either.items;
    return abp_board_leave(board, &either);
}
