/* Fitting a draft-07 or 2020-12 schema to the bounded dialect. spec/tools.md has the rules. */
#ifndef ABP_FIT_FIT_H
#define ABP_FIT_FIT_H

#include "fit/attempt.h"

/* Of one fitted schema, so that those of 64 tools fit a blueprint. */
enum { ABP_MOST_FITTED_BYTES = 32768 };

/* It lives in the fitter's arena. Check that before using it. */
typedef struct abp_fitted {
    abp_span json;          /* in an order for reading, which is not the canonical one */
    const abp_loss *losses; /* in source order, and one at most for a value */
    size_t loss_count;
} abp_fitted;

/* Working memory that serves one schema after another. */
typedef struct abp_fitter {
    abp_arena *arena; /* for what is fitted. It is marked when the others run out */
    abp_arena of_source;
    abp_arena of_attempts[2]; /* the best so far stays in one while the next is made in the other */
} abp_fitter;

void abp_fitter_init(abp_fitter *fitter, abp_arena *arena);
void abp_fitter_free(abp_fitter *fitter);

/* Any value is taken; what is no schema is a loss, and accepts anything. */
abp_fitted abp_fit(abp_fitter *fitter, const abp_json *schema);

#endif
