/* Telling people where a fitted schema differs from its source. */
#ifndef ABP_REPORT_LOSS_H
#define ABP_REPORT_LOSS_H

#include "fit/fit.h"
#include "report/cause/message.h"

/* A note, or a warning if the source is at fault. The message starts with the path. */
abp_finding abp_explain_loss(abp_arena *arena, const abp_text *source, const abp_loss *loss,
                             abp_reading *reading);

/* What is wrong with the source, for a loss that is a mistake. The text is constant. */
const char *abp_loss_mistake(const abp_loss *loss);

#endif
