/* Valid blueprints of a wanted size, each seed's different from the others throughout. */
#ifndef ABP_TESTS_BENCH_GENERATE_H
#define ABP_TESTS_BENCH_GENERATE_H

#include "base/arena.h"

/* Ports and capabilities fill it to their limits, and then an extension of prose and numbers. */
abp_span bench_generate(abp_arena *arena, uint64_t seed, size_t size);

#endif
