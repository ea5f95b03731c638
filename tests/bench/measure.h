/* Timing several jobs against each other, in turns, so that a busy machine slows them alike. */
#ifndef ABP_TESTS_BENCH_MEASURE_H
#define ABP_TESTS_BENCH_MEASURE_H

#include "base/span.h"

typedef struct bench_job {
    bool (*run)(void *context, abp_span document); /* false ends the benchmark */
    void *context;
    const abp_span *documents; /* taken in rotation */
    size_t count;
    double microseconds; /* the outcome: the median of the rounds, for one document */
} bench_job;

enum { BENCH_MOST_JOBS = 4 };

bool bench_measure(bench_job *jobs, size_t count);

#endif
