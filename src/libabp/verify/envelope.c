#include "verify/envelope.h"

const abp_json *abp_open_envelope(abp_verifier *verifier, abp_span text, abp_result *result)
{
    abp_sealed *opened = &verifier->sealed;
    *opened = (abp_sealed){.kind = NULL};
    verifier->negotiation = (abp_negotiation){NULL, 0};
    if (!abp_envelope_decode(&verifier->pass, text, &verifier->limits, &opened->document))
        return NULL;
    opened->digest = abp_envelope_digest(opened->document.root);
    result->found.digest = opened->digest;
    return opened->document.root;
}

const abp_json *abp_context_member(const abp_json *context, const char *name)
{
    const abp_json *member = abp_json_get(context, name);
    return abp_json_is(member, ABP_JSON_NULL) ? NULL : member;
}

void abp_record_envelope(abp_result *result, const abp_json *root, const abp_key *key,
                         const abp_json *context)
{
    static const char *const expectations[] = {ABP_M_ISSUER, ABP_M_SUBJECT, ABP_M_AUDIENCE,
                                               ABP_M_PRIOR_RECEIPTS};
    const abp_json *entry = abp_envelope_signature(root);
    abp_signer *signer = entry ? abp_result_set_signer(result, entry) : NULL;
    if (signer && key)
        abp_signer_confirm(signer, key);
    if (!key)
        abp_result_add_gap(result, "signatures");
    if (entry && !key)
        abp_result_add_gap(result, ABP_M_TERMINAL_COMMITMENT);
    for (size_t i = 0; i < ABP_COUNT(expectations); i++)
        if (!abp_context_member(context, expectations[i]))
            abp_result_add_gap(result, expectations[i]);
}
