/* The search for the most room in which a schema fits. */
#include "fit/fit.h"

#include "base/suggest.h"
#include "fit/rulebook.h"

enum {
    DEEPEST = 32,
    MOST_SPARE = 512,
    MOST_GUESSES = 64,      /* at what an unknown member was meant to be */
    STEPS_FOR_ANY = 100000, /* of one attempt, for its algebra and again for its proofs */
    STEPS_FOR_A_NODE = 1000,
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

/* The best attempt so far stays in one arena while the next is made in the other. */
typedef struct search {
    abp_fit_source source;
    abp_arena arenas[2];
    size_t free;
    const abp_json *best;
    abp_buffer losses;
} search;

static bool fits(search *s, abp_room room)
{
    abp_arena *arena = &s->arenas[s->free];
    size_t steps = STEPS_FOR_ANY + (size_t)s->source.root->extent * STEPS_FOR_A_NODE;
    steps = steps < MOST_STEPS ? steps : MOST_STEPS;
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

/* With no levels and small values there is little left; with no values, nothing that can fail. */
static void cut_levels(search *s, abp_room room)
{
    int failing = room.levels;
    room.levels = 0;
    if (!fits(s, room)) {
        fits(s, (abp_room){0});
        return;
    }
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

const char *abp_word_meant(const abp_json *member)
{
    abp_guess guess = {.word = abp_json_name(member)};
    for (abp_word word = 0; word < (abp_word)ABP_ALL_RULES; word++)
        abp_guess_try(&guess, abp_words[word].spelling.data);
    return abp_span_starts_with(guess.word, "$") || abp_span_starts_with(guess.word, "x-")
               ? NULL
               : guess.best;
}

static int by_place(abp_span a, abp_span b)
{
    return (a.data > b.data) - (a.data < b.data);
}

/* A value may have been read more than once. Members that are no keyword count if they nearly are.
 */
static void take_losses(abp_arena *arena, const abp_buffer *all, abp_fitted *into)
{
    abp_index sorted = {.arena = arena};
    ABP_EACH (abp_loss, loss, all)
        abp_index_add(&sorted, (abp_span){(const char *)loss->at, 0}, loss);
    abp_index_sort_by(&sorted, by_place);
    abp_buffer losses = {.arena = arena};
    const abp_json *last = NULL;
    size_t guesses = 0;
    ABP_ENTRIES (entry, sorted) {
        const abp_loss *loss = entry->value;
        if (loss->at == last || (loss->reason == ABP_LOST_UNKNOWN &&
                                 (++guesses > MOST_GUESSES || !abp_word_meant(loss->at))))
            continue;
        abp_buffer_add(&losses, loss, sizeof *loss);
        last = loss->at;
    }
    into->losses = (const void *)losses.data;
    into->loss_count = losses.size / sizeof(abp_loss);
}

abp_fitted abp_fit(abp_arena *arena, const abp_json *schema)
{
    search s = {.source = {.arena = arena, .root = schema}};
    abp_arena_init(&s.arenas[0], &arena->allocator);
    abp_arena_init(&s.arenas[1], &arena->allocator);
    size_t tried = 0;
    while (tried < ABP_COUNT(rooms) && !fits(&s, rooms[tried]))
        tried++;
    if (!s.best)
        cut_levels(&s, rooms[ABP_COUNT(rooms) - 1]);
    abp_fitted fitted = {.json = abp_span_of("{}")};
    if (s.best) {
        abp_span copy = abp_arena_copy(arena, abp_json_source(s.best, s.best));
        fitted.json = copy.data ? copy : fitted.json;
        take_losses(arena, &s.losses, &fitted);
    }
    abp_arena_free(&s.arenas[0]);
    abp_arena_free(&s.arenas[1]);
    return fitted;
}
