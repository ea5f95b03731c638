/* What trust files, locks and policies share: their limits, and that nothing in them is empty. */
#ifndef ABP_DEMAND_SETTING_H
#define ABP_DEMAND_SETTING_H

#include "artifact/checks.h"
#include "json/parse.h"

/* They list a whole registry, so only the limits on the whole bound one object or array. */
static inline bool abp_setting_parse(abp_pass *pass, abp_span text, abp_document *file)
{
    abp_limits limits = abp_protocol_limits;
    limits.most[ABP_LIMIT_MEMBERS] = limits.most[ABP_LIMIT_ITEMS] = limits.most[ABP_LIMIT_NODES];
    return abp_json_parse_typed(pass, text, &limits, file);
}

static inline bool abp_check_not_empty(abp_pass *pass, const abp_json *value)
{
    return abp_json_count(value) ||
           abp_deny_at(pass, ABP_INVALID_CONSTRAINT, value,
                       "this is empty, so it would have no effect; fill it in, or leave it out");
}

#endif
