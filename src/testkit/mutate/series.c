#include "testkit/mutate/series.h"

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
                                         mutate_evidence};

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
    return site->rule == (row->rule ? *row->rule : ABP_RULE_BLUEPRINT);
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

bool mutate_start(abp_arena *arena, const abp_json *root, uint64_t seed, mutate_series *series)
{
    const mutate_site *sites = mutate_sites(arena, root);
    abp_buffer streams = {.arena = arena};
    for (size_t i = 0; sites && i < ABP_COUNT(tables); i++)
        for (const mutation *row = tables[i]; row->name; row++)
            add_streams(&streams, find_places(arena, row, sites), &seed);
    *series = (mutate_series){.sites = sites,
                              .fresh = mutate_fresh_word(arena, root),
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

bool mutate_next(mutate_series *series, abp_arena *scratch, mutate_case *made)
{
    const stream *from;
    mutate_target target;
    do {
        abp_arena_reset(scratch);
        from = take_turn(series);
        size_t site = from->is_numbered ? 0 : from->sites[from->place];
        target = (mutate_target){series->sites->value, &series->sites[site], series->fresh,
                                 from->place + 1};
    } while (!mutate_make(scratch, from->row, from->row->forms[from->form], &target, made) &&
             !scratch->exhausted);
    made->id =
        abp_format(scratch, "%s/%zu@%ju", from->row->name, from->form + 1,
                   (uintmax_t)(from->is_numbered ? from->place : target.site->value->offset));
    return !scratch->exhausted;
}
