/*
 * Each allocation fails in turn.
 *
 * An arena asks its allocator for a few large blocks, so failing those reaches few of the places
 * that allocate. This program is therefore linked with --wrap, which sends every request for arena
 * memory through the functions below.
 */
#include "base/denial.h"
#include "faults/job.h"

#include <criterion/criterion.h>
#include <openssl/crypto.h>
#include <stdlib.h>

typedef enum source { NO_SOURCE, FROM_ARENA, FROM_ALLOCATOR, FROM_OPENSSL } source;

static struct {
    source counted;
    size_t requests;
    size_t first_failure;
    size_t last_failure;
} plan;

static long live_blocks;
static size_t failures_in[ABP_STAGE_SOURCE + 1];

static bool fails(source asked)
{
    if (asked != plan.counted)
        return false;
    plan.requests++;
    return plan.requests >= plan.first_failure && plan.requests <= plan.last_failure;
}

static bool arena_fails(abp_arena *arena)
{
    if (!fails(FROM_ARENA))
        return false;
    if (job_stage(arena) >= 0)
        failures_in[job_stage(arena)]++;
    arena->exhausted = true;
    return true;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
__typeof__(abp_arena_alloc) __real_abp_arena_alloc, __wrap_abp_arena_alloc;
__typeof__(abp_arena_array) __real_abp_arena_array, __wrap_abp_arena_array;
__typeof__(abp_arena_grow) __real_abp_arena_grow, __wrap_abp_arena_grow;
__typeof__(abp_arena_copy) __real_abp_arena_copy, __wrap_abp_arena_copy;

void *__wrap_abp_arena_alloc(abp_arena *arena, size_t size)
{
    return arena_fails(arena) ? NULL : __real_abp_arena_alloc(arena, size);
}

void *__wrap_abp_arena_array(abp_arena *arena, size_t count, size_t item_size)
{
    return arena_fails(arena) ? NULL : __real_abp_arena_array(arena, count, item_size);
}

void *__wrap_abp_arena_grow(abp_arena *arena, void *old, size_t old_size, size_t new_size)
{
    return arena_fails(arena) ? NULL : __real_abp_arena_grow(arena, old, old_size, new_size);
}

abp_span __wrap_abp_arena_copy(abp_arena *arena, abp_span text)
{
    return arena_fails(arena) ? ABP_NO_SPAN : __real_abp_arena_copy(arena, text);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void *allocate(void *context, size_t size)
{
    (void)context;
    if (fails(FROM_ALLOCATOR))
        return NULL;
    live_blocks++;
    return malloc(size);
}

static void release(void *context, void *memory)
{
    (void)context;
    live_blocks--;
    free(memory);
}

/* Requests are counted from 1, so failing from 0 to 0 fails none. */
static job_outcome perform(const job *task, source counted, size_t first, size_t last)
{
    plan.counted = counted;
    plan.requests = 0;
    plan.first_failure = first;
    plan.last_failure = last;
    job_outcome outcome = job_perform(task, &(abp_allocator){allocate, release, NULL});
    plan.counted = NO_SOURCE;
    if (live_blocks)
        cr_assert_fail("%s leaks when allocation %zu fails", task->name, first);
    if (outcome.kept_a_claim)
        cr_assert_fail("%s leaves a claim when allocation %zu fails", task->name, first);
    return outcome;
}

/* After one failure the call says so, and its handles work as ever. If all fail it says no more. */
static size_t fail_each(const job *task, source counted)
{
    job_outcome usual = perform(task, counted, 0, 0);
    size_t count = plan.requests;
    job_expect(task, usual, usual);
    for (size_t n = 1; n <= count; n++) {
        job_outcome once = perform(task, counted, n, n);
        job_outcome always = perform(task, counted, n, SIZE_MAX);
        if (once.lacks != 1 || always.status != ABP_NO_MEMORY)
            cr_assert_fail("%s: allocation %zu of %zu fails unreported", task->name, n, count);
        job_expect(task, once, usual);
    }
    return count;
}

static size_t fail_each_of(const job *jobs, source counted)
{
    size_t count = 0;
    for (; jobs->name; jobs++)
        count += fail_each(jobs, counted);
    cr_log_info("%zu allocations failed in turn", count);
    return count;
}

Test(memory, lack_of_it_anywhere_in_a_call_that_would_pass_is_a_status)
{
    cr_expect_gt(fail_each_of(jobs_accepted(), FROM_ARENA), 300);
    /* The portability scan and the digest allocate nothing. */
    const abp_stage stages[] = {ABP_STAGE_BYTES,      ABP_STAGE_STRUCTURE, ABP_STAGE_NEGOTIATION,
                                ABP_STAGE_SIGNATURES, ABP_STAGE_BIND,      ABP_STAGE_BOUNDS};
    for (size_t i = 0; i < ABP_COUNT(stages); i++)
        cr_expect_gt(failures_in[stages[i]], 2, "%s", abp_stage_name(stages[i]));
}

Test(memory, lack_of_it_anywhere_in_a_call_that_would_deny_is_a_status)
{
    cr_expect_gt(fail_each_of(jobs_denied(), FROM_ARENA), 300);
}

Test(memory, lack_of_it_anywhere_in_decoding_a_near_miss_is_a_status)
{
    cr_expect_gt(fail_each_of(jobs_mutated(400), FROM_ARENA), 1000);
}

Test(memory, a_callers_allocator_may_fail_at_any_time)
{
    cr_expect_gt(fail_each_of(jobs_accepted(), FROM_ALLOCATOR), 50);
    cr_expect_gt(fail_each_of(jobs_denied(), FROM_ALLOCATOR), 50);
}

static void *openssl_allocate(size_t size, const char *file, int line)
{
    (void)file, (void)line;
    return fails(FROM_OPENSSL) ? NULL : malloc(size);
}

static void *openssl_grow(void *old, size_t size, const char *file, int line)
{
    (void)file, (void)line;
    return fails(FROM_OPENSSL) ? NULL : realloc(old, size);
}

static void openssl_release(void *memory, const char *file, int line)
{
    (void)file, (void)line;
    free(memory);
}

/* This works only before OpenSSL's first allocation, which the test runner would make. */
__attribute__((constructor)) static void watch_openssl(void)
{
    CRYPTO_set_mem_functions(openssl_allocate, openssl_grow, openssl_release);
}

/* OpenSSL itself answers that the signature is bad. */
Test(memory, lack_of_it_in_openssl_never_denies_a_good_signature)
{
    const job *task = jobs_accepted();
    job_outcome usual = perform(task, FROM_OPENSSL, 0, 0);
    size_t reported = 0;
    for (size_t n = 1; n == 1 || plan.requests >= n - 1; n++) {
        job_outcome outcome = perform(task, FROM_OPENSSL, n, n);
        if (outcome.status == ABP_CRYPTO_FAILURE)
            reported++;
        else
            job_expect(task, outcome, usual);
    }
    cr_expect_gt(reported, 0);
}
