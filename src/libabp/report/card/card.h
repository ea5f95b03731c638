/* The card for people: what a verified blueprint declares, in a few plain words. */
#ifndef ABP_REPORT_CARD_CARD_H
#define ABP_REPORT_CARD_CARD_H

#include "report/summary/summary.h"

#define ABP_CARD_CLOSING "A card repeats what a blueprint declares. Only its host can enforce that."

/* NULL when out of memory. `options` say whether the full summary is folded into it. */
abp_page *abp_card_page(abp_arena *arena, const abp_artifact *blueprint, unsigned options);

/* Why a card cannot have these options, or NULL. */
const char *abp_card_fault(unsigned options);

/* What an impact class above the lowest involves, by its rank: "money". */
enum { ABP_IMPACT_COUNT = 4 };
extern const char *const abp_card_stakes[ABP_IMPACT_COUNT];

#endif
