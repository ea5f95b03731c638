/* The library's calls that the Python package makes, for it to be measured against. */
#ifndef ABP_TESTS_BENCH_CALLS_H
#define ABP_TESTS_BENCH_CALLS_H

#include "base/arena.h"

/*
 * Prints the microseconds that it takes to open and free the blueprint in a file or, unless
 * `operation` is NULL, to check a call of it. The call may be refused.
 */
bool bench_call(abp_arena *arena, const char *path, const char *operation, const char *value);

#endif
