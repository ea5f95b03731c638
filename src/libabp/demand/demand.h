/*
 * What a caller demands beyond the protocol's verdict. It is judged only for what is valid, and so
 * gives ABP_UNMET, never ABP_INVALID. The corpus runner applies none of it.
 */
#ifndef ABP_DEMAND_DEMAND_H
#define ABP_DEMAND_DEMAND_H

#include "demand/lock.h"
#include "demand/policy/policy.h"
#include "demand/signers.h"
#include "report/cause/message.h"
#include "report/codes.h"
#include "result/result.h"

typedef struct abp_demands {
    bool allows_unsigned;
    abp_trust trust;
    abp_lock lock;
    abp_buffer policy;   /* of abp_policy_rule */
    abp_digest expected; /* empty if any digest will do */
} abp_demands;

/* What is judged, besides the evidence in the result. It is all borrowed. */
typedef struct abp_claim {
    const abp_json *root;
    const abp_text *text;
    bool is_keyed;  /* its signatures had to verify under given keys */
    bool explains;  /* every shortfall is to be a finding, not only the first as constant text */
    bool is_former; /* it is being replaced, so only who vouches for it is judged */

    /* Of an import; otherwise NULL. */
    const abp_sealed *deployment;
    const abp_text *deployment_text;
    const abp_signers *deployment_signers;
    const abp_json *retired_member; /* of its composition: one that is retired, or leads to one */
    const abp_json *observed;       /* the host's descriptors by operation, if it gave any */
} abp_claim;

/* Returns ABP_OK, or ABP_UNMET with the first reason in the pass. Finish the result with that. */
abp_status abp_judge(abp_pass *pass, const abp_demands *demands, const abp_claim *claim,
                     abp_result *result);

#endif
