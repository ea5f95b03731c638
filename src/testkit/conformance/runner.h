/* Running a whole corpus: agreement with each expectation, the summary and the results document. */
#ifndef ABP_TESTKIT_CONFORMANCE_RUNNER_H
#define ABP_TESTKIT_CONFORMANCE_RUNNER_H

#include "base/buffer.h"
#include "testkit/conformance/corpus.h"

/* Both documents are canonical JSON, in the corpus's arena. */
typedef struct runner_outcome {
    abp_buffer summary;
    abp_buffer results;
    abp_index disagreements; /* the ids, in order */
} runner_outcome;

/* Any status but ABP_OK means that some case could not be judged. */
abp_status runner_run(const corpus *loaded, runner_outcome *outcome);

/* Whether a result is what a case expects, which may be only a part of it. */
bool runner_agrees(abp_arena *arena, const abp_json *expected, const abp_json *result);

#endif
