/* `abp verify --lines` on one thread, from a file to its printed lines, as a job to time. */
#ifndef ABP_TESTS_BENCH_LINES_H
#define ABP_TESTS_BENCH_LINES_H

#include "base/arena.h"

#include <stdio.h>

typedef struct bench_lines {
    FILE *file; /* the caller closes it */
    size_t count;
} bench_lines;

/* Writes `documents` to a temporary file, as many times over as make a long run. */
bool bench_lines_write(bench_lines *lines, const abp_span *documents, size_t count);

/* Runs the command once on all of a bench_lines. */
bool bench_lines_verify(void *context, abp_span unused);

#endif
