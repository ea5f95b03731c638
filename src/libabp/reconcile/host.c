#include "reconcile/host.h"

#include "artifact/checks.h"
#include "base/timestamp.h"
#include "keys/list.h"
#include "reconcile/procedure.h"
#include "verify/support.h"

static bool check_build(abp_pass *pass, const abp_json *build)
{
    return abp_walk(pass, abp_deployment.bindings, ABP_RULE_BUILD_IDENTITY, build);
}

static bool check_instance(abp_pass *pass, const abp_json *instance)
{
    return abp_procedure_walk(pass, ABP_RULE_INSTANCE, instance);
}

static const abp_bindings bindings = {
    ABP_SCALAR_BINDINGS,
    [ABP_RULE_SUPPORT] = ABP_BIND(.instead = abp_support_check),
    [ABP_RULE_HOST_KEY] = ABP_BIND(.after = abp_check_listed_key),
    [ABP_RULE_OBSERVED_TIME] = ABP_BIND(.value = abp_check_timestamp),
    [ABP_RULE_BUILD_IDENTITY] = ABP_BIND(.instead = check_build),
    [ABP_RULE_INSTANCE] = ABP_BIND(.instead = check_instance),
    [ABP_RULE_HOST_DOCUMENTS] = ABP_BIND(.value = abp_check_document_count),
};

/* A host file carries whole deployments as strings, and more documents than an object may have. */
bool abp_host_parse(abp_pass *pass, abp_span text, abp_document *file)
{
    abp_limits limits = abp_open_limits;
    limits.most[ABP_LIMIT_BYTES] = ABP_MAX_SIZE;
    return abp_json_parse_typed(pass, text, &limits, file) &&
           abp_walk(pass, bindings, ABP_RULE_HOST_FILE, file->root);
}

bool abp_host_read(abp_pass *pass, const abp_json *root, abp_host *host)
{
    const abp_json *bounds = abp_json_get(root, ABP_M_HOST_BOUNDS);
    if (!bounds)
        return abp_deny_missing_member(pass, root, abp_span_of(ABP_M_HOST_BOUNDS));
    const abp_json *seen = abp_json_get(root, ABP_M_OBSERVATIONS);
    *host = (abp_host){
        .acknowledge = abp_json_text_is(abp_json_get(root, ABP_M_PROTECTED_CLAMP), "acknowledge"),
        .support = abp_json_get(root, ABP_M_SUPPORT),
        .observations = {.max_age_ms = abp_json_get(seen, ABP_M_MAX_ATTESTATION_AGE_MS),
                         .descriptors = abp_json_get(seen, ABP_M_OBSERVED)},
        .procedure = abp_json_get(root, ABP_M_PROCEDURE),
    };
    host->observations.has_now =
        abp_timestamp_parse(abp_json_text(abp_json_get(seen, ABP_M_NOW)), &host->observations.now);
    return abp_bound_set_read(pass, bounds, &host->bounds);
}
