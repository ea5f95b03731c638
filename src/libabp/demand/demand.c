#include "demand/demand.h"

#include "report/codes.h"
#include "report/page/phrase.h"

typedef struct judge {
    abp_pass *pass;
    const abp_demands *demands;
    const abp_claim *claim;
    const abp_evidence *evidence;
    abp_result *result;
    bool is_unmet;
    abp_finding finding; /* the latest shortfall, while it is being worded */
} judge;

abp_finding abp_shortfall(const char *rule, const char *message)
{
    const abp_finding *usual = abp_rule_named(rule);
    return (abp_finding){ABP_SHORTFALL, rule, .message = message, .help = usual->help,
                         .remedy = usual->remedy};
}

/* Notes a shortfall with a constant reason. True if it is also to be told. */
static bool falls_short(judge *j, const char *rule, const char *reason)
{
    if (!j->is_unmet)
        j->pass->denial.reason = reason;
    if (!j->is_unmet && !j->claim->explains)
        j->result->found.cause = (abp_finding){ABP_SHORTFALL, rule, .message = reason};
    j->is_unmet = true;
    if (!j->claim->explains)
        return false;
    j->finding = abp_shortfall(rule, reason);
    j->finding.input = j->claim->input;
    return true;
}

/* NULL keeps the reason, or the usual way out. */
static void tell(judge *j, const char *message, const char *help)
{
    j->finding.message = message ? message : j->finding.message;
    j->finding.help = help ? help : j->finding.help;
    abp_result_add(j->result, &j->finding);
}

/* ---- Of any artifact ---- */

static void demand_signature(judge *j)
{
    if (j->claim->is_keyed && !j->evidence->signer_count && !j->demands->allows_unsigned &&
        falls_short(j, "unsigned", "keys were given, but the artifact has no signature"))
        tell(j, NULL, NULL);
}

static const char *advise_pinning(const judge *j)
{
    return abp_format(
        j->pass->arena,
        "once you have reviewed this release, add %s to pins[\"%s\"] in the trust file",
        j->evidence->digest.text, j->evidence->blueprint_id);
}

/* A key of the producer's that a signature names may have been passed over. */
static const char *advise_untrusted(const judge *j)
{
    abp_arena *arena = j->pass->arena;
    const char *id = j->evidence->blueprint_id;
    abp_key_ring ring = abp_key_ring_new(arena);
    abp_trust_keys(&j->demands->trust, abp_span_of(id), &ring);
    abp_keys keys = abp_keys_in(&ring, ABP_ENGINE_OPENSSL);
    for (size_t i = 0; i < j->evidence->signer_count; i++) {
        abp_span signer = j->evidence->signers[i].id;
        const char *excuse = abp_keys_excuse(&keys, signer);
        if (excuse)
            return abp_format(arena, "the trust file has the id \"%s\", but %s",
                              abp_excerpt(arena, signer), excuse);
    }
    return abp_format(arena,
                      "ask for a release signed with a key under producers[\"%.*s\"]; or, %s",
                      (int)strcspn(id, "/"), id, advise_pinning(j));
}

static void demand_trust(judge *j)
{
    const abp_evidence *evidence = j->evidence;
    if (abp_trust_is_empty(&j->demands->trust))
        return;
    abp_pinning pinning = abp_trust_pinning(&j->demands->trust, abp_span_of(evidence->blueprint_id),
                                            &evidence->digest);
    if (pinning == ABP_PIN_DIFFERS &&
        falls_short(j, "pin", "the trust table pins this id to other digests"))
        tell(j, NULL, advise_pinning(j));
    bool is_vouched_for = pinning != ABP_NOT_PINNED;
    for (size_t i = 0; i < evidence->signer_count; i++)
        is_vouched_for |= evidence->signers[i].is_producer;
    const char *reason =
        evidence->signer_count
            ? "no signature is from a key that the trust table gives this id's producer"
            : "the blueprint has no signature, and the trust table has no pin for its id";
    if (!is_vouched_for && falls_short(j, "untrusted", reason))
        tell(j, NULL, advise_untrusted(j));
}

static void demand_digest(judge *j)
{
    const char *expected = j->demands->expected.text;
    const char *found = j->evidence->digest.text;
    if (*expected && strcmp(expected, found) != 0 &&
        falls_short(j, "pin", "the digest is not the expected one"))
        tell(j,
             abp_format(j->pass->arena, "the digest is %s, not the expected %s", found, expected),
             "this is other content than you asked for, though it is well formed");
}

/* ---- Of an import ---- */

static void tell_of_deployment(judge *j, const abp_json *value, const char *message)
{
    abp_locate(j->pass->arena, j->claim->deployment_text, value->offset, &j->finding);
    tell(j, message, NULL);
}

static void demand_not_retired(judge *j)
{
    const abp_claim *claim = j->claim;
    if (claim->deployment && abp_is_retired(claim->deployment) &&
        falls_short(j, "retired", "the deployment is retired"))
        tell_of_deployment(j, abp_lifecycle_state(claim->deployment), NULL);
    if (claim->retired_member &&
        falls_short(j, "retired", "a deployment within its composition is retired"))
        tell_of_deployment(j, claim->retired_member, NULL);
}

static void demand_observed(judge *j)
{
    static const char reason[] = "tools were observed, but a bound one is unobserved";
    abp_arena *arena = j->pass->arena;
    if (!j->claim->observed)
        return;
    abp_index observed = abp_json_index(arena, j->claim->observed);
    ABP_JSON_EACH (tool, abp_json_get(j->claim->deployment->document.root, ABP_M_TOOL_BINDINGS)) {
        const abp_json *name = abp_json_get(tool, ABP_M_LOGICAL_OPERATION);
        if (!abp_json_lookup(&observed, abp_json_text(name)) &&
            falls_short(j, "unobserved", reason))
            tell_of_deployment(j, name,
                               abp_format(arena, "%s: %s", reason, abp_phrase_value(arena, name)));
    }
}

abp_status abp_judge(abp_pass *pass, const abp_demands *demands, const abp_claim *claim,
                     abp_result *result)
{
    static void (*const all[])(judge *) = {demand_signature, demand_trust, demand_digest,
                                           demand_not_retired, demand_observed};
    judge j = {pass, demands, claim, &result->found.evidence, result, .is_unmet = false};
    if (result->arena.exhausted)
        return ABP_NO_MEMORY;
    for (size_t i = 0; i < ABP_COUNT(all); i++)
        all[i](&j);
    return j.is_unmet ? ABP_UNMET : ABP_OK;
}
