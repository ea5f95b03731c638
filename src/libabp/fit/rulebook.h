/* The steps of fitting, and what they know of one schema's references. */
#ifndef ABP_FIT_RULEBOOK_H
#define ABP_FIT_RULEBOOK_H

#include "fit/attempt.h"
#include "fit/links.h"

/* An attempt's context, which serves all attempts at one schema. The caller sets the first two. */
typedef struct abp_fit_source {
    abp_arena *arena;
    const abp_json *root;
    abp_links links; /* begun at the first reference */
    struct abp_fit_note *notes;
    size_t names;
    bool is_unlinked; /* it has too many URIs, or too long a one, so no reference is followed */
} abp_fit_source;

extern const abp_rulebook abp_fit_rulebook;

#endif
