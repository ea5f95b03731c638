/* A policy and a draft: {"policy": P, "draft": D}. Any other text is tried as a policy. */
#include "abp/author.h"
#include "support/artifact.h"
#include "json/path.h"

FUZZ_MUTATOR(.rule = FUZZ_ANY, .keeps_drafts_whole = true,
             .parts = {{"policy", ABP_RULE_POLICY_FILE}, {"draft", ABP_RULE_BLUEPRINT}})

enum { MOST_RULES = 8 };

/* NULL if the policy is refused. */
static abp_verifier *verifier_for(abp_pass *pass, abp_span policy)
{
    abp_verifier *verifier = fuzz_verifier(pass);
    if (abp_verifier_load_policy(verifier, policy.data, policy.size) == ABP_OK)
        return verifier;
    fuzz_require_finding(abp_verifier_finding(verifier));
    REQUIRE(!verifier->settings.demands.policy.size);
    return NULL;
}

static bool has_breach_of(const abp_result *result, const abp_json *rule)
{
    abp_span name = abp_json_text(abp_json_get(rule, ABP_M_NAME));
    const abp_finding *found;
    for (size_t i = 0; (found = abp_result_finding(result, i)) != NULL; i++)
        if (found->name && abp_span_is(name, found->name))
            return true;
    return false;
}

/* A finding's name ends at a NUL, so a rule with one in its name cannot be told from the others. */
static void require_each_alone(abp_pass *pass, const abp_json *rules, abp_span bytes,
                               const abp_result *of_all)
{
    abp_result *result = fuzz_result(pass);
    if (rules->size > MOST_RULES || abp_span_contains(abp_json_source(rules, rules), "\\u0000"))
        return;
    ABP_JSON_EACH (rule, rules) {
        const char *text =
            abp_format(pass->arena, "{\"rules\":[%.*s]}", (int)rule->length, rule->data);
        abp_status alone = abp_verify(verifier_for(pass, abp_span_of(text)), ABP_BLUEPRINT,
                                      bytes.data, bytes.size, result);
        REQUIRE(alone == (has_breach_of(of_all, rule) ? ABP_UNMET : ABP_OK));
    }
}

static void judge(abp_pass *pass, abp_verifier *verifier, const abp_json *rules, abp_span bytes)
{
    abp_result *result = fuzz_result(pass);
    abp_status status = abp_verify(verifier, ABP_BLUEPRINT, bytes.data, bytes.size, result);
    REQUIRE(status == ABP_OK || status == ABP_UNMET);
    REQUIRE(abp_explain(verifier, ABP_BLUEPRINT, bytes.data, bytes.size, result) == status);
    fuzz_require_findings(result);
    const abp_json *blueprint = fuzz_parse(pass, bytes);
    const abp_finding *found;
    for (size_t i = 0; status == ABP_UNMET && (found = abp_result_finding(result, i)) != NULL; i++)
        REQUIRE(found->name && found->place.column &&
                abp_json_at_pointer(blueprint, abp_span_of(found->pointer)));
    require_each_alone(pass, rules, bytes, result);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    abp_pass *pass = fuzz_begin();
    const abp_json *root = fuzz_parse(pass, (abp_span){(const char *)data, size});
    const abp_json *policy = abp_json_get(root, "policy");
    const abp_json *draft = abp_json_get(root, "draft");
    if (!policy || !draft) {
        verifier_for(pass, (abp_span){(const char *)data, size});
        return 0;
    }
    abp_verifier *verifier = verifier_for(pass, abp_json_source(root, policy));
    abp_span bytes = abp_json_source(root, draft);
    abp_artifact *sealed;
    if (verifier && abp_seal(verifier, ABP_BLUEPRINT, bytes.data, bytes.size, fuzz_result(pass),
                             &sealed) == ABP_OK) {
        bytes.data = abp_artifact_get(sealed, "", &bytes.size);
        judge(pass, verifier, abp_json_get(policy, ABP_M_RULES), bytes);
    }
    return 0;
}
