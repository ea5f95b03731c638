/* Advice for someone who received a receipt or a Task, and so cannot just edit it. */
#ifndef ABP_CLI_REVIEW_RECEIPT_H
#define ABP_CLI_REVIEW_RECEIPT_H

#include "cli/review/outcome.h"

/* Rewords the problem of an invalid outcome. `is_task` says that its text was read as a Task. */
void review_advise_receiver(abp_arena *arena, bool is_task, review_outcome *outcome);

/* Whether it has the id and the status of either transport. */
bool review_looks_like_task(const abp_json *value);

#endif
