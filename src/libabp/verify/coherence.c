/* What is wrong with a verifier's settings as a whole, although each was right by itself. */
#include "verify/setting.h"

static const char revocations_alone[] =
    "the trust file only revokes, and so would pass whatever is unsigned; one such file must "
    "name a producer or a pin, unless keys are given";

const char *abp_settings_fault(const abp_settings *settings, abp_kind kind, bool is_keyed)
{
    const abp_demands *demands = &settings->demands;
    bool vouches = abp_trust_vouches(&demands->trust);
    if (kind != ABP_BLUEPRINT && vouches)
        return "a trust file speaks only of blueprints; give keys instead";
    if (kind != ABP_BLUEPRINT && (demands->lock.root || demands->policy.size))
        return "a lock and a policy speak only of blueprints";
    if (demands->trust.file_count && !vouches && !is_keyed)
        return revocations_alone;
    if ((settings->ring.is_timed || demands->trust.is_timed) && !settings->has_time)
        return "a key with nbf or exp needs a time: call abp_verifier_set_time()";
    return NULL;
}

static abp_status refuse_trust(abp_verifier *verifier, abp_trust_origin at, const char *reason)
{
    abp_deny(&verifier->pass, ABP_NO_CODE, at.offset, reason);
    abp_status status = abp_setting_refuse_file(
        verifier, &verifier->pass, &(abp_text){at.text, ABP_SETTING_TEXT, .input = "trust"});
    verifier->refusal.file = at.file;
    return status;
}

abp_status abp_verifier_check_settings(abp_verifier *verifier, abp_kind kind)
{
    if (!verifier || (unsigned)kind >= ABP_KIND_COUNT)
        return abp_setting_end(verifier, "there is no such kind of artifact");
    const abp_settings *settings = &verifier->settings;
    const abp_trust *trust = &settings->demands.trust;
    abp_arena_reset(&verifier->work);
    abp_pass_init(&verifier->pass, &verifier->work);
    const char *fault = abp_settings_fault(settings, kind, settings->ring.keys.size > 0);
    if (fault == revocations_alone)
        return refuse_trust(verifier, trust->first, fault);
    if (fault)
        return abp_setting_end(verifier, fault);
    abp_trust_origin threshold;
    if (abp_trust_is_out_of_reach(&verifier->work, trust, &threshold))
        return refuse_trust(verifier, threshold,
                            "the trust files give this producer fewer distinct keys than that, so "
                            "nothing of theirs could pass");
    return abp_setting_stored(verifier, &verifier->work);
}
