/* One judgement under way, which each demand adds its shortfalls to. */
#ifndef ABP_DEMAND_JUDGE_H
#define ABP_DEMAND_JUDGE_H

#include "demand/demand.h"

typedef struct abp_hearing {
    abp_pass *pass;
    const abp_demands *demands;
    const abp_claim *claim;
    const abp_evidence *evidence;
    abp_result *result;
    bool is_unmet;
    bool has_lapsed;     /* a key that is revoked or outside its time is among the reasons */
    abp_finding finding; /* the latest shortfall, while it is being worded */
} abp_hearing;

/* Notes a shortfall with a constant reason. True if it is also to be told. */
bool abp_falls_short(abp_hearing *h, const char *rule, const char *reason);

/* Tells it. NULL keeps the reason, or the usual way out. */
void abp_tell(abp_hearing *h, const char *message, const char *help);

void abp_demand_vouchers(abp_hearing *h); /* keys and trust */
void abp_demand_policy(abp_hearing *h);

#endif
