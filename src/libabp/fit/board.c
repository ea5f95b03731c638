/* What the operations on sketches share. */
#include "fit/algebra.h"

enum { DEEPEST = 96, STEPS_FOR_A_SKETCH = sizeof(abp_sketch), STEPS_FOR_A_PROPERTY = 64 };

static size_t count_keys(const abp_sketch *sketch)
{
    return 1 + sketch->choices.count + sketch->required.count;
}

bool abp_board_enter(abp_board *board, const abp_sketch *a, const abp_sketch *b)
{
    uint64_t steps = STEPS_FOR_A_SKETCH + (uint64_t)count_keys(a) * count_keys(b) +
                     STEPS_FOR_A_PROPERTY * (a->properties.count + b->properties.count);
    if (!abp_spend(&board->work, board->depth < DEEPEST ? steps : SIZE_MAX))
        return false;
    board->depth++;
    return true;
}

const abp_sketch *abp_board_leave(abp_board *board, const abp_sketch *made)
{
    board->depth--;
    return made->types ? abp_sketch_copy(board->work.arena, made) : &abp_nothing;
}

void abp_combine_members(abp_board *board, const abp_sketch *a, const abp_sketch *b,
                         abp_operation *operation, abp_sketch *into)
{
    abp_index names = abp_index_copy(board->work.arena, &a->properties);
    ABP_ENTRIES (property, b->properties)
        if (!abp_index_find(&a->properties, property->key))
            abp_index_add(&names, property->key, NULL);
    abp_index_sort(&names);
    for (size_t i = 0; i < names.count; i++) {
        abp_span name = names.entries[i].key;
        names.entries[i].value =
            operation(board, abp_sketch_member(a, name), abp_sketch_member(b, name));
    }
    into->properties = names.count ? names : (abp_index){0};
    into->others = operation(board, a->others, b->others);
    into->others = abp_sketch_is_anything(into->others) ? NULL : into->others;
}

abp_index abp_keys_of_both(abp_arena *arena, const abp_index *a, const abp_index *b)
{
    abp_index both = {.arena = arena};
    ABP_ENTRIES (entry, *a)
        if (abp_has_key(b, entry->key))
            abp_index_add(&both, entry->key, entry->value);
    return both;
}

abp_index abp_keys_of_either(abp_arena *arena, const abp_index *a, const abp_index *b)
{
    abp_index either = abp_index_new(arena, a->count + b->count);
    ABP_ENTRIES (entry, *a)
        abp_index_add(&either, entry->key, entry->value);
    ABP_ENTRIES (entry, *b)
        if (!abp_has_key(a, entry->key))
            abp_index_add(&either, entry->key, entry->value);
    return either;
}
