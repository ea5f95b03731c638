/* What is learnt once of a schema that is being fitted: its drafts, and where its references lead.
 */
#ifndef ABP_FIT_SURVEY_H
#define ABP_FIT_SURVEY_H

#include "fit/attempt.h"
#include "fit/links.h"

enum { ABP_NEWEST_DRAFT = 12 }; /* stands for 2019-09 and 2020-12, which follow draft 7 */

/* An attempt's context, which serves all attempts at one schema. The caller sets the first two. */
typedef struct abp_fit_source {
    abp_arena *arena;
    const abp_json *root;
    abp_links links; /* begun when first needed */
    struct abp_fit_note *notes;
    size_t names;
    bool is_unlinked; /* it has too many URIs, or too long a one, so no reference is followed */
} abp_fit_source;

/* The draft of JSON Schema that a piece is written in. */
uint8_t abp_survey_draft(abp_piece *p);

/* What its $ref names; or NULL, with the loss recorded. */
const abp_json *abp_survey_target(abp_piece *p);

#endif
