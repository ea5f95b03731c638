/* What a verified blueprint lets an agent do, the most dangerous things first. */
#ifndef ABP_REPORT_SUMMARY_SUMMARY_H
#define ABP_REPORT_SUMMARY_SUMMARY_H

#include "report/page/page.h"
#include "report/report.h"
#include "result/artifact.h"

/* What a reader must know first if it was sealed from a source: sentences ended by NULL; or NULL.
 */
const char *const *abp_source_notes(const abp_artifact *blueprint);

/* Sets a page to what any about this blueprint starts with: its name, notes and quote. */
void abp_summary_start(abp_page *report, abp_arena *arena, const abp_artifact *blueprint);

/* Sets it to the whole summary. */
void abp_summary_fill(abp_page *report, abp_arena *arena, const abp_artifact *blueprint);

/* Appends what abp_show() writes, in any format but JSON. */
void abp_summary_add_page(abp_buffer *out, const abp_artifact *blueprint, unsigned options);

/* The names of a schema's properties, as in {order, reason}; without any, the schema itself. */
const char *abp_summary_outline(abp_arena *arena, const abp_json *schema);

#endif
