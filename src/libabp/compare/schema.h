/* The changes between two schemas, classed by the values that each accepts. */
#ifndef ABP_COMPARE_SCHEMA_H
#define ABP_COMPARE_SCHEMA_H

#include "compare/rules.h"

/* What one comparison of releases has left. The steps are apart, so detail never costs a class. */
typedef struct abp_diff_budget {
    size_t for_schemas; /* to class each as a whole */
    size_t for_edits;   /* to tell which of its edits does what */
    abp_arena scratch;  /* for one pair at a time; the caller frees it */
} abp_diff_budget;

abp_diff_budget abp_diff_budget_new(const abp_allocator *allocator);

/* Adds at least one change, for two valid schemas whose texts differ. */
void abp_diff_schemas(abp_diff *diff, abp_diff_budget *budget, const char *place,
                      abp_diff_pair pair);

#endif
