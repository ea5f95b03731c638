/*
 * The cases of one artifact, in an order that a seed fixes.
 *
 * They come in rounds. A round makes each form of each mutation once, at a site where it has not
 * been made before. A form that has run out of sites drops out, so no id comes twice.
 */
#ifndef ABP_TESTKIT_MUTATE_SERIES_H
#define ABP_TESTKIT_MUTATE_SERIES_H

#include "testkit/mutate/case.h"

/* Every series has at least this many cases. */
enum { MUTATE_MOST_CASES = 1000000000 };

typedef struct mutate_series {
    const abp_sealed_kind *kind;
    const mutate_site *sites;
    const char *fresh;
    struct mutate_stream *streams;
    size_t stream_count;
    size_t turn;
} mutate_series;

/* `base` has decoded, and its text must outlive the series. False without memory. */
bool mutate_start(abp_arena *arena, const abp_sealed *base, uint64_t seed, mutate_series *series);

/* Leaves one case in a series that has not begun, whatever its seed. False if none has this id. */
bool mutate_pick(mutate_series *series, const char *id, abp_arena *scratch);

/* The next case, made in `scratch`, which is reset first. False when that runs out of memory. */
bool mutate_next(mutate_series *series, abp_arena *scratch, mutate_case *made);

#endif
