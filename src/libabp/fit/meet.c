/* The operations that the dialect can always say exactly. */
#include "fit/algebra.h"

static void meet_lists(abp_arena *arena, const abp_index *other, abp_index *into)
{
    if (abp_is_given(other))
        *into = abp_is_given(into) ? abp_keys_of_both(arena, into, other) : *other;
}

static void meet_values(abp_arena *arena, const abp_sketch *b, abp_sketch *into)
{
    meet_lists(arena, &b->choices, &into->choices);
    meet_lists(arena, &b->constant, &into->constant);
    if (abp_is_given(&into->constant)) {
        meet_lists(arena, &into->choices, &into->constant);
        into->choices = (abp_index){0};
    }
    if (abp_sketch_listed(into) && !abp_sketch_listed(into)->count)
        into->types = 0;
    for (size_t i = 0; i < ABP_SKETCH_LIMITS; i++)
        abp_tighten(into, i, b->limits[i]);
}

/* A schema has one oneOf, so the second goes into each branch of the first. */
static abp_index meet_branches(abp_board *board, const abp_index *a, const abp_index *b)
{
    if (!abp_is_given(a) || !abp_is_given(b))
        return abp_is_given(a) ? *a : *b;
    const abp_sketch *inner = abp_one_of(board->work.arena, *b);
    abp_index outer = abp_index_new(board->work.arena, a->count);
    ABP_ENTRIES (branch, *a)
        abp_index_add(&outer, ABP_NO_SPAN, abp_meet(board, branch->value, inner));
    return outer;
}

const abp_sketch *abp_unfold(abp_board *board, const abp_sketch *sketch)
{
    sketch = abp_sketch_resolve(sketch);
    if (!sketch->reference)
        return sketch;
    if (!abp_board_enter(board, sketch, &abp_anything))
        return &abp_anything;
    abp_sketch own = *sketch;
    own.reference = NULL;
    return abp_board_leave(board,
                           abp_meet(board, &own, abp_unfold(board, sketch->reference->sketch)));
}

const abp_sketch *abp_meet(abp_board *board, const abp_sketch *a, const abp_sketch *b)
{
    if (abp_sketch_is_anything(b) || a == b)
        return a ? a : &abp_anything;
    if (abp_sketch_is_anything(a))
        return b;
    if (a->reference && b->reference && a->reference != b->reference)
        b = abp_unfold(board, b);
    if (!(a->types & b->types) || !abp_board_enter(board, a, b))
        return &abp_nothing;
    abp_sketch both = *a;
    both.types &= b->types;
    both.reference = a->reference ? a->reference : b->reference;
    meet_values(board->work.arena, b, &both);
    if (b->required.count)
        both.required = abp_keys_of_either(board->work.arena, &a->required, &b->required);
    abp_combine_members(board, a, b, abp_meet, &both);
    both.items = a->items || b->items ? abp_meet(board, a->items, b->items) : NULL;
    both.branches = meet_branches(board, &a->branches, &b->branches);
    return abp_board_leave(board, &both);
}

const abp_sketch *abp_one_of_two(abp_board *board, const abp_sketch *a, const abp_sketch *b)
{
    if (!a->types || !b->types)
        return a->types ? a : b;
    abp_index branches = abp_index_new(board->work.arena, 2);
    abp_index_add(&branches, ABP_NO_SPAN, a);
    abp_index_add(&branches, ABP_NO_SPAN, b);
    return abp_one_of(board->work.arena, branches);
}

/* Every value fits the first branch, so it must not fit the second. */
const abp_sketch *abp_negate(abp_board *board, const abp_sketch *sketch)
{
    if (!abp_sketch_is_type(sketch) || (sketch->types & ABP_NUMBERS) == ABP_INTEGERS)
        return abp_one_of_two(board, &abp_anything, sketch);
    abp_sketch rest = abp_anything;
    rest.types &= ~sketch->types;
    return abp_sketch_copy(board->work.arena, &rest);
}
