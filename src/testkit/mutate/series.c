#include "testkit/mutate/series.h"

#include <stdlib.h>

/* One form of one mutation. It visits its places in steps that reach each exactly once. */
typedef struct mutate_stream {
    const mutation *row;
    size_t form;
    const size_t *sites; /* the index of each place's site, unless the places are numbered */
    bool is_numbered;    /* the places are offsets or serials, all at the root */
    uint64_t count;
    uint64_t step;
    uint64_t place;
    uint64_t left;
} stream;

static const mutation *const tables[] = {mutate_bytes, mutate_structure, mutate_rules,
                                         mutate_evidence, mutate_deployment};

/* SplitMix64, because rand() differs between C libraries and a seed must mean the same on all. */
static uint64_t random_below(uint64_t *state, uint64_t bound)
{
    uint64_t mixed = *state += UINT64_C(0x9E3779B97F4A7C15);
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94D049BB133111EB);
    return (mixed ^ mixed >> 31) % bound;
}

static uint64_t common_divisor(uint64_t a, uint64_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

static bool applies(const mutation *row, const mutate_site *site)
{
    if (row->at)
        return row->at(site);
    return row->rule ? site->rule == *row->rule : !site->parent;
}

static stream find_places(abp_arena *arena, const mutation *row, const mutate_site *sites)
{
    abp_buffer found = {.arena = arena};
    for (size_t i = 0; i < sites->value->extent; i++)
        if (applies(row, &sites[i]))
            abp_buffer_add(&found, &i, sizeof i);
    stream places = {.row = row,
                     .sites = (const size_t *)(void *)found.data,
                     .is_numbered = row->is_endless || row->action == MUTATE_CUT,
                     .count = found.size / sizeof(size_t)};
    if (places.is_numbered)
        places.count = row->is_endless ? MUTATE_MOST_CASES : sites->value->length;
    return places;
}

static void add_streams(abp_buffer *streams, stream places, uint64_t *random)
{
    for (; places.count && places.row->forms[places.form]; places.form++) {
        places.left = places.count;
        places.place = random_below(random, places.count);
        do
            places.step = 1 + random_below(random, places.count);
        while (common_divisor(places.step, places.count) != 1);
        abp_buffer_add(streams, &places, sizeof places);
    }
}

static void shuffle(stream *streams, size_t count, uint64_t *random)
{
    for (; count > 1; count--) {
        stream *other = &streams[random_below(random, count)];
        stream last = streams[count - 1];
        streams[count - 1] = *other;
        *other = last;
    }
}

bool mutate_start(abp_arena *arena, const abp_sealed *base, uint64_t seed, mutate_series *series)
{
    const mutate_site *sites = mutate_sites(arena, base);
    abp_buffer streams = {.arena = arena};
    for (size_t i = 0; sites && i < ABP_COUNT(tables); i++)
        for (const mutation *row = tables[i]; row->name; row++)
            if (!row->only || row->only == base->kind)
                add_streams(&streams, find_places(arena, row, sites), &seed);
    *series = (mutate_series){.kind = base->kind,
                              .sites = sites,
                              .fresh = mutate_fresh_word(arena, base->document.root),
                              .streams = (stream *)(void *)streams.data,
                              .stream_count = streams.size / sizeof(stream)};
    shuffle(series->streams, series->stream_count, &seed);
    return !arena->exhausted;
}

static stream *take_turn(mutate_series *series)
{
    stream *next;
    do
        next = &series->streams[series->turn++ % series->stream_count];
    while (!next->left);
    next->left--;
    next->place = (next->place + next->step) % next->count;
    return next;
}

/* What an id has after its @. */
static uint64_t mark_of(const mutate_series *series, const stream *from)
{
    return from->is_numbered ? from->place : series->sites[from->sites[from->place]].value->offset;
}

static bool make(const mutate_series *series, const stream *from, abp_arena *scratch,
                 mutate_case *made)
{
    mutate_target target = {series->kind, series->sites->value,
                            &series->sites[from->is_numbered ? 0 : from->sites[from->place]],
                            series->fresh, from->place + 1};
    abp_arena_reset(scratch);
    bool holds = mutate_make(scratch, from->row, from->row->forms[from->form], &target, made);
    made->id = abp_format(scratch, "%s/%zu@%ju", from->row->name, from->form + 1,
                          (uintmax_t)mark_of(series, from));
    return holds;
}

bool mutate_next(mutate_series *series, abp_arena *scratch, mutate_case *made)
{
    while (!make(series, take_turn(series), scratch, made) && !scratch->exhausted)
        continue;
    return !scratch->exhausted;
}

bool mutate_pick(mutate_series *series, const char *id, abp_arena *scratch)
{
    const char *at = strrchr(id, '@');
    uint64_t mark = at ? strtoull(at + 1, NULL, 10) : 0;
    for (size_t i = 0; i < series->stream_count; i++) {
        stream one = series->streams[i];
        mutate_case made;
        if (!abp_span_starts_with(abp_span_of(id), one.row->name))
            continue;
        for (one.place = one.is_numbered ? mark : 0;
             one.place < one.count && mark_of(series, &one) != mark;)
            one.place++;
        if (one.place < one.count && make(series, &one, scratch, &made) &&
            strcmp(made.id, id) == 0) {
            one.step = 0;
            series->streams[0] = one;
            series->stream_count = 1;
            return true;
        }
    }
    return false;
}
