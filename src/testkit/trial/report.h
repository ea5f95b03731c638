/* The outcome of a trial, for people and for programs. */
#ifndef ABP_TESTKIT_TRIAL_REPORT_H
#define ABP_TESTKIT_TRIAL_REPORT_H

#include "testkit/trial/trial.h"

/* A command that replays a case is `before`, its id and `after`. */
typedef struct trial_replay {
    const char *before;
    const char *after;
} trial_replay;

void trial_add_text(abp_buffer *out, const trial_plan *plan, const trial_outcome *outcome,
                    trial_replay replay, bool colour);
void trial_put_json(abp_buffer *out, const trial_plan *plan, const trial_outcome *outcome);

#endif
