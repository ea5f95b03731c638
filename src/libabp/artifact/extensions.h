/* The shape of the `extensions` member. What each namespace means is negotiation's business. */
#ifndef ABP_ARTIFACT_EXTENSIONS_H
#define ABP_ARTIFACT_EXTENSIONS_H

#include "grammar/walk.h"

abp_check abp_check_regions;
abp_check abp_check_namespaces;

#define ABP_EXTENSION_BINDINGS                                                                     \
    [ABP_RULE_EXTENSIONS] = ABP_BIND(.early = true, .in_turn = true, .one_subject = true,          \
                                     .value = abp_check_regions, .after = abp_check_namespaces),   \
    [ABP_RULE_NAMESPACE] = ABP_BIND(.value_code = ABP_EXTENSION_NAMESPACE_INVALID)

/* The region ABP_M_CRITICAL or ABP_M_OPTIONAL of an artifact, or NULL. */
static inline const abp_json *abp_region(const abp_json *root, const char *name)
{
    return abp_json_get(abp_json_get(root, ABP_M_EXTENSIONS), name);
}

#endif
