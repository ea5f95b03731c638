/* Many threads at once, and threads with little stack. */
#include "faults/job.h"

#include <criterion/criterion.h>
#include <pthread.h>

enum { THREADS = 8, MOST_JOBS = 80, ROUNDS = 3 };

/* The default of musl's threads. The sanitizers make frames several times as large. */
#ifdef ABP_SANITIZED
enum { SMALL_STACK = 8 * 128 * 1024 };
#else
enum { SMALL_STACK = 128 * 1024 };
#endif

typedef struct worker {
    pthread_t thread;
    pthread_barrier_t *start;
    const job *jobs;
    job_outcome outcomes[MOST_JOBS];
} worker;

static void *work(void *argument)
{
    worker *self = argument;
    pthread_barrier_wait(self->start);
    for (size_t i = 0; self->jobs[i].name; i++)
        self->outcomes[i] = job_perform(&self->jobs[i], NULL);
    return NULL;
}

/* The threads go first, so that they race to initialise whatever a library initialises once. */
static void expect_as_alone(const job *jobs, unsigned count, const pthread_attr_t *attributes)
{
    static worker workers[THREADS];
    size_t job_count = 0;
    while (jobs[job_count].name)
        job_count++;
    cr_assert(job_count > 0 && job_count <= MOST_JOBS);
    pthread_barrier_t start;
    cr_assert_eq(pthread_barrier_init(&start, NULL, count), 0);
    for (worker *each = workers; each < workers + count; each++) {
        *each = (worker){.start = &start, .jobs = jobs};
        cr_assert_eq(pthread_create(&each->thread, attributes, work, each), 0);
    }
    for (worker *each = workers; each < workers + count; each++)
        cr_assert_eq(pthread_join(each->thread, NULL), 0);
    pthread_barrier_destroy(&start);
    for (size_t i = 0; i < job_count; i++) {
        job_outcome alone = job_perform(&jobs[i], NULL);
        for (const worker *each = workers; each < workers + count; each++)
            job_expect(&jobs[i], each->outcomes[i], alone);
    }
}

/* Each thread copies one verifier, adds to its own copy, and frees that while the others work. */
static void *verify_with_copy(void *argument)
{
    const job_run *shared = argument;
    abp_span key = shared->task->keys;
    abp_span bytes = shared->task->input;
    abp_result *result = abp_result_new(NULL);
    bool is_valid = true;
    for (int round = 0; round < ROUNDS * 2; round++) {
        abp_verifier *copy = abp_verifier_copy(shared->verifier);
        is_valid &=
            (round % 2 || abp_verifier_load_keys(copy, key.data, key.size, NULL) == ABP_OK) &&
            abp_explain(copy, ABP_BLUEPRINT, bytes.data, bytes.size, result) == ABP_OK &&
            abp_result_signer_key(result, 0);
        abp_verifier_free(copy);
    }
    abp_result_free(result);
    return is_valid ? argument : NULL;
}

static void expect_shared_keys(void)
{
    job_run shared = {jobs_accepted(), .verifier = abp_verifier_new(NULL)};
    abp_span key = shared.task->keys;
    pthread_t threads[THREADS];
    cr_assert_eq(abp_verifier_load_keys(shared.verifier, key.data, key.size, NULL), ABP_OK);
    for (size_t i = 0; i < THREADS; i++)
        cr_assert_eq(pthread_create(&threads[i], NULL, verify_with_copy, &shared), 0);
    for (size_t i = 0; i < THREADS; i++) {
        void *outcome = NULL;
        cr_assert(pthread_join(threads[i], &outcome) == 0 && outcome);
    }
    abp_verifier_free(shared.verifier);
}

void jobs_race(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        expect_as_alone(jobs_accepted(), THREADS, NULL);
        expect_as_alone(jobs_denied(), THREADS, NULL);
        expect_shared_keys();
    }
}

Test(threads, each_with_its_own_verifier_get_what_one_alone_does)
{
    jobs_race();
}

Test(threads, need_no_more_than_128_kb_of_stack_at_any_depth_limit)
{
    pthread_attr_t attributes;
    cr_assert_eq(pthread_attr_init(&attributes), 0);
    cr_assert_eq(pthread_attr_setstacksize(&attributes, SMALL_STACK), 0);
    /* So that no frame, however large, can step over the guard. */
    cr_assert_eq(pthread_attr_setguardsize(&attributes, SMALL_STACK), 0);
    expect_as_alone(jobs_deepest(), 1, &attributes);
    expect_as_alone(jobs_accepted(), 1, &attributes);
    expect_as_alone(jobs_denied(), 1, &attributes);
    pthread_attr_destroy(&attributes);
}
