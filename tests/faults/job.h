/* A job is one whole use of the library, which each test here runs under some hardship. */
#ifndef ABP_TESTS_FAULTS_JOB_H
#define ABP_TESTS_FAULTS_JOB_H

#include "base/buffer.h"
#include "crypto/digest.h"

#define BYTES(span) (span).data, (span).size

typedef struct job job;

typedef struct job_run {
    const job *task;
    abp_verifier *verifier;
    abp_result *result;
    abp_artifact *artifact;
    abp_span output; /* of an inner function, in the verifier's arena */
} job_run;

typedef abp_status job_call(job_run *run);

struct job {
    const char *name;
    const char *expected; /* a denial's code, or else the text of the status */
    job_call *call;
    abp_span input;
    abp_span deployment;
    abp_span context; /* a host file, a receipt's context, or any other second input */
    abp_kind kind;
    abp_encoding encoding;
    abp_engine engine;
    abp_span keys;
    abp_span trust;
    abp_span lock;
    abp_span policy;
    abp_span support;
    abp_span host;
};

/* The public calls. */
job_call job_open, job_reconcile, job_receipt, job_to_task, job_from_task, job_seal, job_sign;
job_call job_unsign, job_steps, job_show, job_compare, job_card, job_replace, job_private_key,
    job_convert, job_copy, job_check;
job_call job_lock, job_add_keys, job_revoke, job_withdraw, job_compare_all;
job_call job_fit, job_from_tools, job_deploy, job_observe, job_export_key, job_sign_outside,
    job_pin;

/* An inner function that only the corpus runner reaches. */
job_call job_predicate;

typedef struct job_outcome {
    abp_status status;
    const char *word;  /* as in `expected`; constant text */
    abp_digest all;    /* of everything that a caller can read afterwards */
    unsigned lacks;    /* how many calls reported lack of memory */
    bool kept_a_claim; /* one of those left a card, a code or an artifact behind */
} job_outcome;

/*
 * Makes the handles, sets them up, makes the call and frees them. A call that lacks memory is made
 * once more on the same handles. It uses no state of the tests, so any thread may call it.
 */
job_outcome job_perform(const job *task, const abp_allocator *allocator);

/* The stage of the job that this thread is in, if `arena` is its working memory; otherwise -1. */
int job_stage(const abp_arena *arena);

/* Expects the job's word, and that all else is as in `usual`. */
void job_expect(const job *task, job_outcome got, job_outcome usual);

/* Each list is ended by a job with no name, and lives in the test's arena. */
const job *jobs_accepted(void);
const job *jobs_denied(void);
const job *jobs_deepest(void);

/* The first `count` cases of `abp mutate` on the example. */
const job *jobs_mutated(size_t count);

/* Runs the accepted and the denied jobs on many threads at once, and expects the usual outcomes. */
void jobs_race(void);

#endif
