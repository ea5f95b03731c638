/* Giving a series of cases to a decoder, as several processes at once, from one thread. */
#ifndef ABP_TESTKIT_TRIAL_TRIAL_H
#define ABP_TESTKIT_TRIAL_TRIAL_H

#include "cli/console/command.h"
#include "testkit/mutate/series.h"
#include "testkit/trial/judge.h"

typedef struct trial_plan {
    const cli_call *call; /* whose program is the decoder */
    mutate_series *series;
    const char *directory; /* that gets each input which fails, or NULL */
    uint64_t count;
    size_t jobs;
    int64_t timeout; /* in milliseconds */
    bool takes_lines;
    bool is_strict;
    bool passes_output; /* what the decoder prints goes on to our standard error */
} trial_plan;

typedef struct trial_failure {
    const char *id;
    const char *message; /* or NULL */
    const char *path;    /* or NULL */
    uint64_t number;     /* its place in the series */
    abp_code code;       /* of its label */
    trial_kind kind;
} trial_failure;

/* It lives in the call's arena. */
typedef struct trial_outcome {
    uint64_t total;
    uint64_t valid; /* by their labels */
    size_t counts[TRIAL_RIGHT + 1];
    abp_buffer failures;  /* of trial_failure, in the order of the series */
    size_t left_children; /* how often; they were ended */
    bool lingered;        /* after the end of its input */
    bool read_no_input;
    bool was_given_up; /* since it answered none of its first cases in time */
} trial_outcome;

/* Whether a word of the command stands for the file with the case: {} or --name={}. */
bool trial_names_file(const char *word);

/* Returns CLI_YES whatever the decoder did or, after a message, CLI_ERROR. */
int trial_run(const trial_plan *plan, trial_outcome *outcome);

#endif
