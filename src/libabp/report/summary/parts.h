/* What the files of the summary share. */
#ifndef ABP_REPORT_SUMMARY_PARTS_H
#define ABP_REPORT_SUMMARY_PARTS_H

#include "report/summary/danger.h"
#include "report/summary/summary.h"

/* The first section: the few facts that decide how closely to read the rest. */
void abp_summary_add_glance(abp_page *report, const abp_artifact *blueprint);

/* A word of the impact or classification enumeration, by its rank. */
abp_cell abp_summary_impact(abp_arena *arena, int rank);
abp_cell abp_summary_classification(abp_arena *arena, int rank);

/* An array of the protocol's words as one phrase; "none" if it is empty. */
const char *abp_summary_words(abp_arena *arena, const abp_json *array);

void abp_summary_put_json(abp_buffer *out, const abp_artifact *blueprint);

#endif
