/* Pairs of schemas that are made to be hard to compare. */
#ifndef ABP_TESTS_BENCH_HARD_H
#define ABP_TESTS_BENCH_HARD_H

#include "json/value.h"

enum { BENCH_HARD_PAIRS = 9 };

typedef struct bench_pair {
    const char *name;
    abp_span schemas[2];
} bench_pair;

/* The largest pair of its family that is within the complexity limit. */
bench_pair bench_hard_pair(abp_arena *arena, size_t family);

#endif
