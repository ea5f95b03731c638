/* Fitting every schema of a blueprint's draft. */
#ifndef ABP_AUTHOR_FITTING_H
#define ABP_AUTHOR_FITTING_H

#include "author/draft.h"

/* Sets the draft's root from what was typed, and adds the findings. It works in the pass's arena.
 */
abp_status abp_fit_draft(abp_pass *pass, abp_draft *draft, abp_result *result);

#endif
