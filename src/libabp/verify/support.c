#include "verify/support.h"

#include "artifact/checks.h"

static bool check_field(abp_pass *pass, const abp_json *field)
{
    return abp_rule_rank(ABP_RULE_BLUEPRINT, abp_json_text(field)) >= 0 ||
           abp_rule_rank(ABP_RULE_DEPLOYMENT, abp_json_text(field)) >= 0 ||
           abp_deny_at(pass, ABP_INVALID_CONSTRAINT, field,
                       "expected a root member of a blueprint or a deployment");
}

static const abp_bindings bindings = {
    ABP_SCALAR_BINDINGS,
    [ABP_RULE_SUPPORTED_FIELD] = ABP_BIND(.value = check_field),
    [ABP_RULE_SCHEMA_PIN] = ABP_BIND(.value = abp_check_digest),
};

bool abp_support_check(abp_pass *pass, const abp_json *value)
{
    return abp_walk(pass, bindings, ABP_RULE_SUPPORT, value);
}
