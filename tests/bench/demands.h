/* What a whole organisation's trust file, lock and policy cost. */
#ifndef ABP_TESTS_BENCH_DEMANDS_H
#define ABP_TESTS_BENCH_DEMANDS_H

#include "base/arena.h"

/* Prints the time to load them, and that of a signed verification beside one with only the key. */
bool bench_demands(abp_arena *arena, const char *path, const char *key_path);

#endif
