/* The time and memory that comparing schemas takes at its worst. */
#ifndef ABP_TESTS_BENCH_SCHEMAS_H
#define ABP_TESTS_BENCH_SCHEMAS_H

#include "base/arena.h"

/* `path` is a draft with the capability payments.refund. */
bool bench_schemas(abp_arena *arena, const char *path);

#endif
