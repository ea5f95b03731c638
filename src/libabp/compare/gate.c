/* The public calls: whether a new release gets through, and if not, why. */
#include "compare/diff.h"
#include "result/releases.h"
#include "verify/setting.h"

abp_status abp_verifier_accept(abp_verifier *verifier, const char *digest)
{
    const char *fault = abp_setting_digest_fault(digest);
    if (!verifier || fault)
        return abp_setting_end(verifier, fault);
    abp_arena *store = abp_verifier_own_store(verifier);
    if (store)
        abp_buffer_add(&verifier->settings.accepted, digest, sizeof(abp_digest));
    return abp_setting_stored(verifier, store);
}

static abp_finding refusal(const abp_diff *diff, bool was_offered)
{
    if (diff->replay == ABP_DIFF_REUSED_NUMBER)
        return abp_shortfall(
            "release_conflict",
            "this is other content under the same release number, which nothing passes");
    abp_finding finding =
        diff->replay == ABP_DIFF_ROLLBACK
            ? abp_shortfall("rollback", "this is a rollback, which accepting alone does not pass")
            : abp_shortfall("review",
                            was_offered
                                ? "this release needs review, and is not one that was accepted"
                                : "this release needs review");
    finding.remedy = diff->replay == ABP_DIFF_ROLLBACK ? ABP_TO_ALLOW_ROLLBACK : ABP_TO_ACCEPT;
    finding.operand = diff->after->evidence.digest.text;
    return finding;
}

abp_finding abp_diff_settle(const abp_verifier *verifier, abp_diff *diff)
{
    const abp_finding none = {.rule = NULL};
    const abp_buffer *accepted = &verifier->settings.accepted;
    if (!diff->after)
        return none;
    ABP_EACH (abp_digest, digest, accepted)
        diff->accepted |= strcmp(digest->text, diff->after->evidence.digest.text) == 0;
    return abp_diff_passes(diff) ? none : refusal(diff, accepted->size > 0);
}

bool abp_diff_takes(unsigned options)
{
    return (options & ~(unsigned)(ABP_COLOUR | ABP_TOLERATE_REVIEW | ABP_ALLOW_ROLLBACK)) <=
           ABP_AS_JSON;
}

abp_status abp_diff_conclude(abp_verifier *verifier, abp_diff *diff, abp_result *result)
{
    abp_pass *pass = &verifier->pass;
    abp_finding finding = abp_diff_settle(verifier, diff);
    abp_buffer out = {.arena = diff->changes.arena};
    abp_diff_render(&out, diff);
    abp_result_set_output(result, out.arena, abp_buffer_span(&out));
    if (!finding.rule)
        return abp_result_finish(result, ABP_OK, pass);
    abp_result_add(result, &finding);
    pass->denial.reason = finding.message;
    return abp_result_finish(result, ABP_UNMET, pass);
}

abp_status abp_compare(abp_verifier *verifier, const abp_artifact *before,
                       const abp_artifact *after, unsigned options, abp_result *result)
{
    if (!abp_verifier_begin(verifier, result))
        return ABP_BAD_ARGUMENT;
    if (!abp_are_open_blueprints(&before, 1, true) || !abp_is_open_blueprint(after))
        return abp_result_refuse(result, "only open blueprints can be compared");
    if (!abp_diff_takes(options))
        return abp_result_refuse(result, "a comparison has no such format or option");
    abp_diff diff = abp_diff_compare(&verifier->work, before, after, options);
    return abp_diff_conclude(verifier, &diff, result);
}
