/* What `mutate` does with a program: its flags, its run and its report. */
#ifndef ABP_TESTKIT_COMMANDS_TRIAL_H
#define ABP_TESTKIT_COMMANDS_TRIAL_H

#include "cli/batch/run.h"
#include "testkit/mutate/series.h"

extern const cli_flag trial_flag_case, trial_flag_strict, trial_flag_lines, trial_flag_timeout,
    trial_flag_save;

/* Those that mean nothing without a program. */
#define TRIAL_FLAGS                                                                                \
    &trial_flag_strict, &trial_flag_lines, &trial_flag_timeout, &trial_flag_save, &batch_flag_jobs

/* Returns the exit code. */
int trial_command(const cli_call *call, mutate_series *series, uint64_t count);

#endif
