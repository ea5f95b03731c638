/* The search for the most room in which a schema fits. */
#include "fit/fit.h"

#include "fit/rulebook.h"

enum {
    DEEPEST = 32,
    MOST_SPARE = 512,
    MOST_LOSSES = 100,      /* that are told of one schema, and as many mistakes */
    MOST_GUESSES = 64,      /* at what an unknown member was meant to be */
    STEPS_FOR_ANY = 100000, /* of one attempt, for its algebra and again for its proofs */
    STEPS_FOR_A_BYTE = 200,
    MOST_STEPS = 1000000,
};

/* Each gives up something that costs much and says little. Then levels go, from the last of them.
 */
static const abp_room rooms[] = {
    {DEEPEST, .largest_value = 500, .rounds = 2, .negates = true},
    {DEEPEST, .largest_value = 500, .negates = true},
    {DEEPEST, .largest_value = 500},
    {DEEPEST, .largest_value = 32},
};

typedef struct search {
    abp_fit_source source;
    abp_arena *arenas;
    size_t free;
    const abp_json *best;
    abp_buffer losses;
} search;

static bool fits(search *s, abp_room room)
{
    abp_arena *arena = &s->arenas[s->free];
    uint64_t earned = STEPS_FOR_ANY + (uint64_t)s->source.root->length * STEPS_FOR_A_BYTE;
    size_t steps = earned < MOST_STEPS ? (size_t)earned : MOST_STEPS;
    if (s->source.arena->exhausted)
        return false;
    abp_arena_reset(arena);
    abp_attempt attempt = {&abp_fit_rulebook, &s->source, room,
                           .board = {{arena, steps}, .proofs = abp_search_new(arena, steps)}};
    const abp_json *schema = abp_attempt_run(&attempt, s->source.root);
    s->source.arena->exhausted |= arena->exhausted;
    if (!schema || schema->length > ABP_MOST_FITTED_BYTES || arena->exhausted)
        return false;
    s->best = schema;
    s->losses = attempt.losses;
    s->free = !s->free;
    return true;
}

static void cut_levels(search *s, abp_room room)
{
    int failing = room.levels;
    room.levels = 0;
    if (!fits(s, room))
        return;
    while (failing - room.levels > 1) {
        abp_room more = room;
        more.levels = (room.levels + failing) / 2;
        if (fits(s, more))
            room = more;
        else
            failing = more.levels;
    }
    for (size_t step = MOST_SPARE / 2; step; step /= 2) {
        room.spare += step;
        room.spare -= fits(s, room) ? 0 : step;
    }
}

static int by_place(abp_span a, abp_span b)
{
    return (a.data > b.data) - (a.data < b.data);
}

typedef struct tally {
    size_t guesses;
    size_t mistakes;
    size_t others;
} tally;

/* A member that is no keyword counts only if it nearly is one. */
static bool is_told(abp_loss *loss, tally *seen)
{
    if (loss->reason == ABP_LOST_UNKNOWN)
        return ++seen->guesses <= MOST_GUESSES && abp_word_meant(loss->at);
    if (abp_loss_is_mistake(loss) && ++seen->mistakes <= MOST_LOSSES)
        return true;
    if (++seen->others > MOST_LOSSES)
        loss->reason = ABP_LOST_MORE;
    return seen->others <= MOST_LOSSES + 1;
}

/* A value may have been read more than once. */
static void take_losses(abp_arena *arena, const abp_buffer *all, abp_fitted *into)
{
    abp_index sorted = {.arena = all->arena};
    ABP_EACH (abp_loss, loss, all)
        abp_index_add(&sorted, (abp_span){(const char *)loss->at, 0}, loss);
    arena->exhausted |= !abp_index_sort_by(&sorted, by_place);
    abp_buffer losses = {.arena = arena};
    tally seen = {0};
    const abp_json *last = NULL;
    ABP_ENTRIES (entry, sorted) {
        abp_loss loss = *(const abp_loss *)entry->value;
        if (loss.at == last || !is_told(&loss, &seen))
            continue;
        abp_buffer_add(&losses, &loss, sizeof loss);
        last = loss.at;
    }
    into->losses = (const void *)losses.data;
    into->loss_count = losses.size / sizeof(abp_loss);
}

void abp_fitter_init(abp_fitter *fitter, abp_arena *arena)
{
    fitter->arena = arena;
    abp_arena_init(&fitter->of_source, &arena->allocator);
    abp_arena_init(&fitter->of_attempts[0], &arena->allocator);
    abp_arena_init(&fitter->of_attempts[1], &arena->allocator);
}

void abp_fitter_free(abp_fitter *fitter)
{
    abp_arena_free(&fitter->of_source);
    abp_arena_free(&fitter->of_attempts[0]);
    abp_arena_free(&fitter->of_attempts[1]);
}

abp_fitted abp_fit(abp_fitter *fitter, const abp_json *schema)
{
    abp_arena_reset(&fitter->of_source);
    search s = {{&fitter->of_source, .root = schema},
                fitter->of_attempts,
                .losses.arena = &fitter->of_source};
    size_t tried = 0;
    while (tried < ABP_COUNT(rooms) && !fits(&s, rooms[tried]))
        tried++;
    if (!s.best)
        cut_levels(&s, rooms[ABP_COUNT(rooms) - 1]);
    if (!s.best)
        abp_buffer_add(&s.losses, &(abp_loss){schema, ABP_WORD_TYPE, ABP_LOST_ROOM},
                       sizeof(abp_loss));
    abp_span copy =
        s.best ? abp_arena_copy(fitter->arena, abp_json_source(s.best, s.best)) : ABP_NO_SPAN;
    abp_fitted fitted = {.json = copy.data ? copy : abp_span_of("{}")};
    take_losses(fitter->arena, &s.losses, &fitted);
    fitter->arena->exhausted |= fitter->of_source.exhausted;
    return fitted;
}
