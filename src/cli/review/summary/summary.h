/* What a verified blueprint lets an agent do, the most dangerous things first. */
#ifndef ABP_CLI_REVIEW_SUMMARY_SUMMARY_H
#define ABP_CLI_REVIEW_SUMMARY_SUMMARY_H

#include "cli/review/outcome.h"
#include "cli/review/page/page.h"

/*
 * Appends the summary of a valid blueprint, ready to print. `notes`, ended by NULL or itself NULL,
 * are sentences of ours that come first.
 */
void summary_render(abp_buffer *out, const review_outcome *outcome, const char *const *notes,
                    page_format format, bool colour);

/* The names of a schema's properties, as in {order, reason}; without any, the schema itself. */
const char *summary_outline(abp_arena *arena, const abp_json *schema);

#endif
