/* An import in words: the table of bounds, and what to do about a denial. */
#ifndef ABP_CLI_REVIEW_RECONCILE_H
#define ABP_CLI_REVIEW_RECONCILE_H

#include "cli/review/message.h"
#include "reconcile/reconcile.h"

/* The names and texts are by abp_source. */
typedef struct review_import {
    const char *names[ABP_SOURCE_COUNT];
    abp_span texts[ABP_SOURCE_COUNT];
    abp_import found;
} review_import;

/* After ABP_OK. */
void review_add_import(abp_buffer *out, bool colour, const review_import *import,
                       const abp_result *result);

/* After ABP_INVALID. The message lives in `arena`. */
cli_message review_import_denial(abp_arena *arena, const review_import *import,
                                 const abp_denial *denial);

/* After ABP_UNMET, whose message is `reason`. */
cli_message review_import_unmet(abp_arena *arena, const review_import *import, const char *reason);

#endif
