/* The time and memory that comparing schemas takes at its worst, and the time of checking a call.
 */
#ifndef ABP_TESTS_BENCH_SCHEMAS_H
#define ABP_TESTS_BENCH_SCHEMAS_H

#include "base/arena.h"

/* `path` is a draft with the capability payments.refund. */
bool bench_schemas(abp_arena *arena, const char *path);

#endif
