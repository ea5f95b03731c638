/* An import in words: the table of bounds, and what to do about a denial. */
#ifndef ABP_RECONCILE_WORDS_H
#define ABP_RECONCILE_WORDS_H

#include "reconcile/import.h"
#include "report/report.h"

/* For one that has passed: the lines of its report that follow the heading. */
const char *abp_describe_import(abp_arena *arena, const abp_import *import,
                                const abp_evidence *evidence);

/* For the pass's denial, which lies in `source`. */
abp_finding abp_explain_import(const abp_pass *pass, const abp_text *source,
                               const abp_import *import, const abp_observations *seen);

#endif
