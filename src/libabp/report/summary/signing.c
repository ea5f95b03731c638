#include "report/summary/signing.h"

/* Only a signature that was verified has that word, or its colour. */
const abp_signing_words abp_signings[] = {
    [ABP_SIGNED_OTHER] = {"signature of other content", "one was made for other content",
                          "Signature made for other content", ABP_BAD},
    [ABP_SIGNED_LAPSED] = {"lapsed key", "one is from a key that is revoked or outside its time",
                           "Key revoked, or outside its time", ABP_BAD},
    [ABP_SIGNED_UNCHECKED] = {"signature not checked", "claimed, not checked: no key was given",
                              "Not checked: only a claim", ABP_CAUTION},
    [ABP_SIGNED_VERIFIED] = {"signature verified", "verified", "Signature verified", ABP_GOOD},
    [ABP_SIGNED_BY_PRODUCER] = {"signature verified", "verified", "Verified as its producer",
                                ABP_GOOD},
    [ABP_NOT_SIGNED] = {"not signed", "none: anyone could have written this", "Not signed",
                        ABP_CAUTION},
};

abp_signing abp_signing_of(const abp_signer *signer)
{
    if (signer->names_other_digest)
        return ABP_SIGNED_OTHER;
    if (signer->lapse)
        return ABP_SIGNED_LAPSED;
    if (!signer->verified)
        return ABP_SIGNED_UNCHECKED;
    return signer->is_producer ? ABP_SIGNED_BY_PRODUCER : ABP_SIGNED_VERIFIED;
}

abp_signing abp_gravest_signing(const abp_evidence *evidence)
{
    abp_signing gravest = ABP_NOT_SIGNED;
    for (size_t i = 0; i < evidence->signer_count; i++) {
        abp_signing signing = abp_signing_of(&evidence->signers[i]);
        gravest = signing < gravest ? signing : gravest;
    }
    return gravest;
}
