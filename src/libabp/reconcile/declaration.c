#include "reconcile/declaration.h"

#include "artifact/checks.h"
#include "artifact/extensions.h"
#include "artifact/registry.h"
#include "reconcile/instances.h"
#include "reconcile/profile.h"
#include "json/canonical.h"

static bool check_form(abp_pass *pass, const abp_json *identity)
{
    abp_span form = abp_json_text(abp_json_get(identity, ABP_M_FORM));
    return abp_rule_admits(ABP_RULE_IDENTITY_FORM, form) ||
           abp_procedure_walk(pass, ABP_RULE_FORMLESS_IDENTITY, identity);
}

static bool check_principal(abp_pass *pass, const abp_json *principal)
{
    static const char reason[] = "a principal is either a key or an enrollment";
    if (principal->size == 0)
        return abp_deny_at(pass, ABP_MISSING_REQUIRED_FIELD, principal, reason) ||
               abp_within(pass, ABP_M_KEY);
    return abp_require(pass, principal->size == 1, principal, reason);
}

static const abp_bindings bindings = {
    ABP_SCALAR_BINDINGS,
    [ABP_RULE_INSTANCE_IDENTITY] = ABP_BIND(.early = true, .value = check_form),
    [ABP_RULE_PRINCIPAL] = ABP_BIND(.early = true, .after = check_principal),
};

bool abp_procedure_walk(abp_pass *pass, abp_rule_id rule, const abp_json *value)
{
    return abp_walk(pass, bindings, rule, value);
}

const abp_json *abp_procedure_body(const abp_json *deployment)
{
    return abp_json_get(abp_region(deployment, ABP_M_CRITICAL), ABP_PROCEDURE_NAMESPACE);
}

bool abp_declaration_read(abp_pass *pass, const abp_sealed *deployment, const abp_json *accepted,
                          abp_declaration *declared)
{
    const abp_json *root = deployment->document.root;
    const abp_json *body = abp_procedure_body(root);
    if (!body)
        return abp_deny_at(pass, ABP_MISSING_REQUIRED_FIELD, abp_region(root, ABP_M_CRITICAL),
                           "the deployment declares no procedure") ||
               abp_within(pass, ABP_PROCEDURE_NAMESPACE) || abp_within(pass, ABP_M_CRITICAL) ||
               abp_within(pass, ABP_M_EXTENSIONS);
    *declared = (abp_declaration){
        .deployment = deployment,
        .profile = abp_json_get(body, ABP_M_PROFILE),
        .instances = abp_json_get(body, ABP_M_INSTANCES),
        .members = abp_json_get(abp_json_get(body, ABP_M_COMPOSITION), ABP_M_MEMBERS),
    };
    return abp_procedure_walk(pass, ABP_RULE_PROCEDURE, body) &&
           abp_profile_check(pass, declared, accepted) && abp_instances_check(pass, declared);
}

bool abp_lists(const abp_json *array, abp_span text)
{
    ABP_JSON_EACH (item, array)
        if (abp_span_equal(abp_json_text(item), text))
            return true;
    return false;
}

bool abp_require_unique(abp_pass *pass, const abp_json *array, const char *key)
{
    const abp_json *repeat = abp_json_find_repeat(pass->arena, array, key);
    return !pass->arena->exhausted &&
           abp_require(pass, !repeat, repeat, "an earlier item has the same value");
}

bool abp_is_within_range(const abp_json *rule, int64_t count)
{
    return count >= abp_json_integer(abp_json_get(rule, ABP_M_MIN)) &&
           count <= abp_json_integer(abp_json_get(rule, ABP_M_MAX));
}
