/* What grammar/deployment.cddl cannot say about a Deployment Manifest. */
#include "artifact/checks.h"
#include "artifact/extensions.h"
#include "artifact/sealed.h"
#include "artifact/signature.h"
#include "rules/version.h"

static bool check_core_fields(abp_pass *pass, const abp_json *fields)
{
    return abp_check_core_fields(pass, &abp_deployment, fields);
}

static bool check_signature(abp_pass *pass, const abp_json *entry)
{
    return abp_signature_check_for(pass, entry, abp_deployment.name);
}

static bool check_version(abp_pass *pass, const abp_json *version)
{
    return abp_version_is_exact(abp_json_text(version)) ||
           abp_deny_at(pass, ABP_COMPATIBILITY_IDENTITY_INEXACT, version,
                       "expected one exact version, not a range, a wildcard or latest");
}

static bool check_expression(abp_pass *pass, const abp_json *value)
{
    return (value->type == ABP_JSON_OBJECT && value->size > 0) ||
           abp_deny_at(pass, ABP_INVALID_CONSTRAINT, value, "expected an object that is not empty");
}

static bool check_roles(abp_pass *pass, const abp_json *roles)
{
    ABP_JSON_EACH (role, roles)
        if (!abp_json_text(role).size)
            return abp_deny_at(pass, ABP_INVALID_CONSTRAINT, role,
                               "expected a string that is not empty");
    return true;
}

/* This and the next run before the object's members are checked, so they assume nothing of them. */
static bool check_as_of(abp_pass *pass, const abp_json *as_of)
{
    const abp_json *mode = abp_json_get(as_of, ABP_M_MODE);
    const abp_json *age = abp_json_get(as_of, ABP_M_MAX_AGE_MS);
    bool required = abp_json_text_is(mode, "required");
    if (!age || (!required && !abp_json_text_is(mode, "none")))
        return true;
    if (!age->integer && age->type != ABP_JSON_NULL)
        return abp_deny_at(pass, ABP_INVALID_TYPE, age, "expected an integer or null");
    return (required ? abp_json_integer(age) >= 1 : !age->integer) ||
           abp_deny_at(pass, ABP_INVALID_CONSTRAINT, age,
                       "mode required needs a positive age, and mode none a null one");
}

static bool check_lifecycle(abp_pass *pass, const abp_json *lifecycle)
{
    const abp_json *state = abp_json_get(lifecycle, ABP_M_STATE);
    const abp_json *activated = abp_json_get(lifecycle, ABP_M_ACTIVATED_AT);
    const abp_json *retired = abp_json_get(lifecycle, ABP_M_RETIRED_AT);
    const char *fault = NULL;
    if (abp_json_text_is(state, "draft") && (activated || retired))
        fault = "a draft has neither activated_at nor retired_at";
    else if (abp_json_text_is(state, "active") && (!activated || retired))
        fault = "an active deployment has activated_at and no retired_at";
    else if (abp_json_text_is(state, "retired") &&
             (!abp_json_text(activated).data || !abp_json_text(retired).data ||
              abp_span_compare(abp_json_text(activated), abp_json_text(retired)) > 0))
        fault = "a retired deployment has activated_at, and a retired_at that is not before it";
    return !fault || abp_deny_at(pass, ABP_LIFECYCLE_STATE_INVALID, lifecycle, fault);
}

static const abp_bindings bindings = {
    ABP_SCALAR_BINDINGS,
    ABP_EXTENSION_BINDINGS,
    [ABP_RULE_BUILD_IDENTITIES] = ABP_BIND(.unique_by = ABP_M_NAME),
    [ABP_RULE_EXACT_VERSION] = ABP_BIND(.value = check_version),
    [ABP_RULE_DATA_BINDINGS] = ABP_BIND(.unique_by = ABP_M_LOGICAL_DATASET),
    [ABP_RULE_AS_OF] = ABP_BIND(.value = check_as_of),
    [ABP_RULE_AGE] = ABP_BIND(.early = true),
    [ABP_RULE_EXPRESSION] = ABP_BIND(.value = check_expression),
    [ABP_RULE_LIFECYCLE] = ABP_BIND(.value = check_lifecycle),
    [ABP_RULE_MODEL_ROLES] = ABP_BIND(.unique = true, .value = check_roles),
    [ABP_RULE_TOOL_BINDINGS] = ABP_BIND(.unique_by = ABP_M_LOGICAL_OPERATION),
    [ABP_RULE_CORE_FIELDS] = ABP_BIND(.unique = true, .value = check_core_fields),
    [ABP_RULE_SIGNATURES] = ABP_BIND(.value = abp_check_signers_differ),
    [ABP_RULE_SIGNATURE_ENTRY] = ABP_BIND(.instead = check_signature),
    [ABP_RULE_ATTESTATIONS] = ABP_BIND(.value = abp_check_attestations),
};

const abp_sealed_kind abp_deployment = {
    .name = "deployment",
    .rule = ABP_RULE_DEPLOYMENT,
    .bindings = bindings,
    .digest_member = ABP_M_DEPLOYMENT_DIGEST,
    .domain = ABP_DOMAIN_DEPLOYMENT,
    .lenient_members = ABP_WORDS(ABP_M_ELIGIBILITY),
};
