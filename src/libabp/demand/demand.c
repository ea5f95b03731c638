#include "demand/judge.h"
#include "report/page/phrase.h"

bool abp_falls_short(abp_hearing *h, const char *rule, const char *reason)
{
    if (!h->is_unmet)
        h->pass->denial.reason = reason;
    if (!h->is_unmet && !h->claim->explains)
        h->result->found.cause = (abp_finding){ABP_SHORTFALL, rule, .message = reason};
    h->is_unmet = true;
    if (!h->claim->explains)
        return false;
    h->finding = abp_shortfall(rule, reason);
    h->finding.input = h->claim->text->input;
    return true;
}

void abp_tell(abp_hearing *h, const char *message, const char *help)
{
    h->finding.message = message ? message : h->finding.message;
    h->finding.help = help ? help : h->finding.help;
    abp_result_add(h->result, &h->finding);
}

/* ---- Of the release ---- */

static void demand_digest(abp_hearing *h)
{
    const char *expected = h->demands->expected.text;
    const char *found = h->evidence->digest.text;
    if (*expected && strcmp(expected, found) != 0 &&
        abp_falls_short(h, "pin", "the digest is not the expected one"))
        abp_tell(
            h, abp_format(h->pass->arena, "the digest is %s, not the expected %s", found, expected),
            "this is other content than you asked for, though it is well formed");
}

static void demand_locked(abp_hearing *h)
{
    if (!h->demands->lock.root)
        return;
    const abp_locked *locked = abp_lock_find(&h->demands->lock, h->evidence->blueprint_id);
    abp_finding reason = abp_lock_reason(abp_lock_standing_of(locked, h->evidence));
    if (!reason.rule || !abp_falls_short(h, reason.rule, reason.message))
        return;
    h->finding = abp_lock_shortfall(h->pass->arena, locked, h->evidence);
    h->finding.input = h->claim->text->input;
    abp_tell(h, NULL, NULL);
}

/* ---- Of an import ---- */

static void tell_of_deployment(abp_hearing *h, const abp_json *value, const char *message)
{
    abp_locate(h->pass->arena, h->claim->deployment_text, value->offset, &h->finding);
    abp_tell(h, message, NULL);
}

static void demand_not_retired(abp_hearing *h)
{
    const abp_claim *claim = h->claim;
    if (claim->deployment && abp_is_retired(claim->deployment) &&
        abp_falls_short(h, "retired", "the deployment is retired"))
        tell_of_deployment(h, abp_lifecycle_state(claim->deployment), NULL);
    if (claim->retired_member &&
        abp_falls_short(h, "retired", "a deployment within its composition is retired"))
        tell_of_deployment(h, claim->retired_member, NULL);
}

static void demand_observed(abp_hearing *h)
{
    static const char reason[] = "tools were observed, but a bound one is unobserved";
    abp_arena *arena = h->pass->arena;
    if (!h->claim->observed)
        return;
    abp_index observed = abp_json_index(arena, h->claim->observed);
    ABP_JSON_EACH (tool, abp_json_get(h->claim->deployment->document.root, ABP_M_TOOL_BINDINGS)) {
        const abp_json *name = abp_json_get(tool, ABP_M_LOGICAL_OPERATION);
        if (!abp_json_lookup(&observed, abp_json_text(name)) &&
            abp_falls_short(h, "unobserved", reason))
            tell_of_deployment(h, name,
                               abp_format(arena, "%s: %s", reason, abp_phrase_value(arena, name)));
    }
}

abp_status abp_judge(abp_pass *pass, const abp_demands *demands, const abp_claim *claim,
                     abp_result *result)
{
    static void (*const of_newcomer[])(abp_hearing *) = {
        demand_digest, demand_locked, abp_demand_policy, demand_not_retired, demand_observed};
    abp_hearing h = {pass, demands, claim, &result->found.evidence, result, .is_unmet = false};
    if (result->arena.exhausted)
        return ABP_NO_MEMORY;
    abp_demand_vouchers(&h);
    for (size_t i = 0; i < ABP_COUNT(of_newcomer) && !claim->is_former; i++)
        of_newcomer[i](&h);
    if (pass->arena->exhausted)
        return ABP_NO_MEMORY;
    return h.is_unmet ? ABP_UNMET : ABP_OK;
}
