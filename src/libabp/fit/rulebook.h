/* The steps of fitting, in their order. */
#ifndef ABP_FIT_RULEBOOK_H
#define ABP_FIT_RULEBOOK_H

#include "fit/survey.h"

/* The context of its attempts is an abp_fit_source. */
extern const abp_rulebook abp_fit_rulebook;

#endif
