/* What the files of the summary share. */
#ifndef ABP_CLI_REVIEW_SUMMARY_PARTS_H
#define ABP_CLI_REVIEW_SUMMARY_PARTS_H

#include "cli/review/summary/danger.h"
#include "cli/review/summary/summary.h"

/* The first section: the few facts that decide how closely to read the rest. */
void summary_add_glance(page *report, const review_outcome *outcome);

/* A word of the impact or classification enumeration, by its rank. */
page_cell summary_impact(abp_arena *arena, int rank);
page_cell summary_classification(abp_arena *arena, int rank);

/* An array of the protocol's words as one phrase; "none" if it is empty. */
const char *summary_words(abp_arena *arena, const abp_json *array);

/* "active", "deprecated", "retired", "reserved" or "unregistered". */
const char *summary_standing(const abp_extension *extension);

void summary_put_json(abp_buffer *out, const review_outcome *outcome, const char *const *notes);

#endif
