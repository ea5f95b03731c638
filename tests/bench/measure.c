#include "bench/measure.h"

#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 21, SHORTEST_ROUND_US = 4000 };

static double now(void)
{
    struct timespec time = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

/* Negative if the job failed. */
static double time_laps(const bench_job *job, size_t laps)
{
    double start = now();
    for (size_t lap = 0; lap < laps; lap++)
        for (size_t i = 0; i < job->count; i++)
            if (!job->run(job->context, job->documents[i]))
                return -1;
    return now() - start;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

bool bench_measure(bench_job *jobs, size_t count)
{
    size_t laps[BENCH_MOST_JOBS];
    double rounds[BENCH_MOST_JOBS][ROUNDS];
    for (size_t j = 0; j < count; j++) {
        if (time_laps(&jobs[j], 1) < 0)
            return false;
        for (laps[j] = 1; time_laps(&jobs[j], laps[j]) < (double)SHORTEST_ROUND_US;)
            laps[j] *= 2;
    }
    for (size_t round = 0; round < ROUNDS; round++)
        for (size_t j = 0; j < count; j++)
            rounds[j][round] = time_laps(&jobs[j], laps[j]) / (double)(laps[j] * jobs[j].count);
    for (size_t j = 0; j < count; j++) {
        qsort(rounds[j], ROUNDS, sizeof rounds[j][0], compare);
        jobs[j].microseconds = rounds[j][ROUNDS / 2];
        if (rounds[j][0] < 0)
            return false;
    }
    return true;
}
