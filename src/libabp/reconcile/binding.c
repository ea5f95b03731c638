#include "reconcile/binding.h"

#include "base/timestamp.h"
#include "json/canonical.h"

static bool check_release(abp_pass *pass, const abp_sealed *blueprint, const abp_json *release)
{
    static const char *const identity[] = {ABP_M_BLUEPRINT_ID, ABP_M_RELEASE_NUMBER};
    const abp_json *digest = abp_json_get(release, ABP_M_CONTENT_DIGEST);
    if (!abp_span_equal(abp_json_text(digest), abp_digest_span(&blueprint->digest)))
        return abp_deny_at(pass, ABP_DEPLOYMENT_DIGEST_MISMATCH, digest,
                           "the deployment binds a blueprint with another digest");
    for (size_t i = 0; i < ABP_COUNT(identity); i++) {
        const abp_json *named = abp_json_get(release, identity[i]);
        if (!abp_json_equal(pass->arena, named,
                            abp_json_get(blueprint->document.root, identity[i])))
            return abp_deny_at(pass, ABP_BINDING_INCOMPLETE, named,
                               "the blueprint with this digest has another id or release number");
    }
    return true;
}

static bool is_mutation(const abp_json *operation)
{
    return abp_json_text_is(abp_json_get(operation, ABP_M_OPERATION_KIND), "mutation");
}

/* An operation may be both a capability and an effect, and a mutation in only one of them. */
static bool check_operations(abp_pass *pass, const abp_json *blueprint, const abp_json *deployment)
{
    abp_index capabilities =
        abp_json_index_by(pass->arena, abp_json_get(blueprint, ABP_M_CAPABILITY_REQUIREMENTS),
                          ABP_M_OPERATION_FAMILY);
    abp_index effects = abp_json_index_by(
        pass->arena, abp_json_get(blueprint, ABP_M_EFFECT_INTENTS), ABP_M_LOGICAL_OPERATION);
    bool mutates = false;
    ABP_JSON_EACH (tool, abp_json_get(deployment, ABP_M_TOOL_BINDINGS)) {
        const abp_json *name = abp_json_get(tool, ABP_M_LOGICAL_OPERATION);
        const abp_json *capability = abp_json_lookup(&capabilities, abp_json_text(name));
        const abp_json *effect = abp_json_lookup(&effects, abp_json_text(name));
        if (!capability && !effect)
            return abp_deny_at(pass, ABP_BINDING_INCOMPLETE, name,
                               "the blueprint has no capability or effect with this name");
        mutates |= is_mutation(capability) || is_mutation(effect);
    }
    const abp_json *owner = abp_json_get(deployment, ABP_M_EFFECT_OWNER);
    const abp_json *recovery = abp_json_get(abp_json_get(owner, ABP_M_IDEMPOTENCY), ABP_M_RECOVERY);
    return !mutates || !abp_json_text_is(recovery, "none") ||
           abp_deny_at(pass, ABP_NO_AUTHORITATIVE_RECOVERY, recovery,
                       "a mutation is bound, so recovery must be authoritative");
}

static bool check_ages(abp_pass *pass, const abp_json *tools, const abp_observations *seen,
                       bool *covered)
{
    bool limited = abp_json_is_integer(seen->max_age_ms);
    if (seen->max_age_ms && !limited && seen->max_age_ms->type != ABP_JSON_NULL)
        return abp_deny_at(pass, ABP_INVALID_TYPE, tools, "the age limit is not an integer");
    *covered = seen->has_now && limited && abp_json_count(tools) > 0;
    ABP_JSON_EACH (tool, seen->has_now ? tools : NULL) {
        const abp_json *attested = abp_json_get(tool, ABP_M_ATTESTED_AT);
        int64_t then = 0;
        abp_timestamp_parse(abp_json_text(attested), &then);
        if (then > seen->now)
            return abp_deny_at(pass, ABP_BINDING_ATTESTATION_STALE, attested,
                               "the attestation is later than the host's now");
        if (limited && (seen->now - then) * 1000 > abp_json_integer(seen->max_age_ms))
            return abp_deny_at(pass, ABP_BINDING_ATTESTATION_STALE, attested,
                               "the attestation is older than the host's max_attestation_age_ms");
    }
    return true;
}

static abp_code descriptor_fault(const abp_json *observed)
{
    if (observed->type != ABP_JSON_STRING)
        return ABP_INVALID_TYPE;
    abp_code fault = abp_digest_fault(abp_json_text(observed));
    return fault != ABP_NO_CODE ? fault : ABP_BINDING_DESCRIPTOR_MISMATCH;
}

static bool check_descriptors(abp_pass *pass, const abp_json *tools, const abp_json *descriptors,
                              bool *covered)
{
    abp_index by_operation = abp_json_index_by(pass->arena, tools, ABP_M_LOGICAL_OPERATION);
    size_t observed_count = 0;
    ABP_JSON_EACH (observed, descriptors) {
        const abp_json *attested = abp_json_get(
            abp_json_lookup(&by_operation, abp_json_name(observed)), ABP_M_DESCRIPTOR_DIGEST);
        if (attested && !abp_json_equal(pass->arena, observed, attested))
            return abp_deny_at(pass, descriptor_fault(observed), attested,
                               "the host observed another descriptor for this tool");
        observed_count += attested != NULL;
    }
    *covered = observed_count > 0 && observed_count == abp_json_count(tools);
    return true;
}

bool abp_bind(abp_pass *pass, const abp_sealed *blueprint, const abp_sealed *deployment,
              const abp_observations *seen, abp_coverage *coverage)
{
    const abp_json *root = deployment->document.root;
    const abp_json *tools = abp_json_get(root, ABP_M_TOOL_BINDINGS);
    pass->stage = ABP_STAGE_BIND;
    if (seen->descriptors && seen->descriptors->type != ABP_JSON_OBJECT)
        return abp_deny_at(pass, ABP_INVALID_TYPE, tools,
                           "the observed descriptors are not an object");
    return check_release(pass, blueprint, abp_json_get(root, ABP_M_BLUEPRINT_RELEASE)) &&
           check_operations(pass, blueprint->document.root, root) &&
           check_ages(pass, tools, seen, &coverage->staleness) &&
           check_descriptors(pass, tools, seen->stated, &coverage->descriptors) &&
           check_descriptors(pass, tools, seen->descriptors, &coverage->descriptors);
}
