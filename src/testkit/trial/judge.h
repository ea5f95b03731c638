/* Holding what a decoder did against the label of its case. */
#ifndef ABP_TESTKIT_TRIAL_JUDGE_H
#define ABP_TESTKIT_TRIAL_JUDGE_H

#include "testkit/trial/decoder.h"

/* The gravest first. */
typedef enum trial_kind {
    TRIAL_ACCEPTED,
    TRIAL_CRASHED,
    TRIAL_LATE,
    TRIAL_REFUSED,
    TRIAL_WRONG_ANSWER,
    TRIAL_RIGHT,
} trial_kind;

typedef struct trial_verdict {
    trial_kind kind;
    bool is_out_of_step; /* its next line could not be taken for the next answer */
    const char *message; /* what the kind leaves unsaid, or NULL; safe, in the decoder's scratch */
} trial_verdict;

/* If `is_strict`, it must also have given the case's digest or code. */
trial_verdict trial_judge(trial_decoder *decoder, trial_end end, bool is_strict);

#endif
