#include "verify/envelope.h"

const abp_json *abp_open_envelope(abp_verifier *verifier, abp_inspection *inspection,
                                  abp_result *result)
{
    abp_document *document = &inspection->sealed.document;
    if (!abp_envelope_decode(&verifier->pass, inspection->source.text, &verifier->settings.limits,
                             document))
        return NULL;
    result->found.evidence.kind = ABP_ENVELOPE;
    result->found.evidence.digest = abp_envelope_digest(document->root);
    return document->root;
}

bool abp_check_envelope(abp_verifier *verifier, abp_inspection *inspection, abp_result *result)
{
    const abp_json *root = abp_open_envelope(verifier, inspection, result);
    abp_keys keys = abp_keys_in(&verifier->settings.ring, verifier->settings.engine);
    bool is_checked = root && keys.count && abp_envelope_signature(root);
    const abp_key *key =
        is_checked ? abp_envelope_authenticate(&verifier->pass, root, &keys) : NULL;
    if (!root || (is_checked && !key))
        return false;
    abp_record_envelope(verifier, result, root, key, NULL);
    return true;
}

void abp_record_envelope(const abp_verifier *verifier, abp_result *result, const abp_json *root,
                         const abp_key *key, const abp_json *context)
{
    static const char *const expectations[] = {ABP_M_ISSUER, ABP_M_SUBJECT, ABP_M_AUDIENCE,
                                               ABP_M_PRIOR_RECEIPTS};
    const abp_json *entry = abp_envelope_signature(root);
    abp_evidence *evidence = &result->found.evidence;
    abp_vouchers vouchers = abp_vouchers_of(&verifier->settings);
    abp_signer signer = abp_signer_of(&vouchers, entry, &evidence->digest, key);
    abp_evidence_set_signers(evidence, &result->arena, &signer, entry != NULL);
    if (!signer.verified)
        abp_evidence_add_gap(evidence, "signatures");
    if (entry && !key)
        abp_evidence_add_gap(evidence, ABP_M_TERMINAL_COMMITMENT);
    for (size_t i = 0; i < ABP_COUNT(expectations); i++)
        if (!abp_json_given(context, expectations[i]))
            abp_evidence_add_gap(evidence, expectations[i]);
}
