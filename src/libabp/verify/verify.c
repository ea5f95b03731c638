#include "verify/verify.h"

#include "verify/envelope.h"

static bool has_key(const abp_keys *keys, abp_span id)
{
    for (size_t i = 0; i < keys->count; i++)
        if (abp_span_equal(keys->items[i].id, id))
            return true;
    return false;
}

static bool verify_signer(abp_verifier *verifier, const abp_json *entry, const abp_keys *keys,
                          abp_signer *signer)
{
    const abp_key *key =
        abp_signature_verify_for(&verifier->pass, entry, keys, &verifier->sealed.digest);
    if (key)
        abp_signer_confirm(signer, key);
    return key != NULL;
}

/*
 * Given keys must verify every signature. A producer's keys must verify those that name them; the
 * rest stay unchecked, so that keys can rotate. `vouched` tells whether the producer signed.
 */
static bool check_signatures(abp_verifier *verifier, abp_result *result, bool *vouched)
{
    abp_pass *pass = &verifier->pass;
    pass->stage = ABP_STAGE_SIGNATURES;
    const abp_json *signatures = abp_json_get(verifier->sealed.document.root, ABP_M_SIGNATURES);
    if (!abp_json_count(signatures))
        return true;
    abp_signer *signers = abp_result_set_signers(result, signatures);
    if (result->arena.exhausted)
        return false;
    abp_key_ring of_producer = abp_key_ring_new(pass->arena);
    abp_trust_keys(&verifier->trust, abp_span_of(result->found.blueprint_id), &of_producer);
    abp_keys given = abp_keys_in(&verifier->ring, verifier->engine);
    abp_keys trusted = abp_keys_in(&of_producer, verifier->engine);
    size_t index = 0;
    ABP_JSON_EACH (entry, signatures) {
        bool names_producer = has_key(&trusted, signers[index].id);
        if ((given.count && !verify_signer(verifier, entry, &given, &signers[index])) ||
            (names_producer && !verify_signer(verifier, entry, &trusted, &signers[index])))
            return abp_within_item(pass, index) || abp_within(pass, ABP_M_SIGNATURES);
        *vouched |= names_producer;
        index++;
    }
    return true;
}

static const char *unmet_expectation(const abp_verifier *verifier, const abp_result *result,
                                     bool vouched)
{
    bool is_signed = result->found.signer_count > 0;
    if (verifier->ring.keys.size && !is_signed && !verifier->allow_unsigned)
        return "keys were given, but the artifact has no signature";
    if (abp_trust_is_empty(&verifier->trust))
        return NULL;
    abp_pinning pinning = abp_trust_pinning(
        &verifier->trust, abp_span_of(result->found.blueprint_id), &verifier->sealed.digest);
    if (pinning == ABP_PIN_DIFFERS)
        return "the trust table pins this id to other digests";
    if (pinning == ABP_PIN_MATCHES || vouched)
        return NULL;
    return is_signed ? "no signature is from a key that the trust table gives this id's producer"
                     : "the blueprint has no signature, and the trust table has no pin for its id";
}

/* An optional extension is kept but never validated, and an unchecked signature proves nothing. */
static void add_gaps(const abp_verifier *verifier, abp_result *result)
{
    const abp_negotiation *negotiation = &verifier->negotiation;
    if (negotiation->count && !negotiation->extensions[negotiation->count - 1].critical)
        abp_result_add_gap(result, "extensions");
    bool all_verified = result->found.signer_count > 0;
    for (size_t i = 0; i < result->found.signer_count; i++)
        all_verified &= result->found.signers[i].verified;
    if (!all_verified)
        abp_result_add_gap(result, "signatures");
    if (negotiation->count)
        abp_result_add_source_gap(result, &verifier->sealed);
}

static abp_status verify_sealed(abp_verifier *verifier, const abp_sealed_kind *kind, abp_span text,
                                abp_result *result)
{
    abp_pass *pass = &verifier->pass;
    abp_sealed *sealed = &verifier->sealed;
    if (!abp_sealed_decode(pass, kind, text, &verifier->limits, sealed))
        return abp_pass_status(pass, false);
    abp_result_set_identity(result, sealed);
    bool vouched = false;
    bool passed =
        !result->arena.exhausted &&
        abp_negotiate(pass, sealed->document.root, verifier->support, &verifier->negotiation) &&
        check_signatures(verifier, result, &vouched);
    abp_status status = abp_pass_status(pass, passed);
    if (status != ABP_OK)
        return status;
    add_gaps(verifier, result);
    pass->denial.reason = unmet_expectation(verifier, result, vouched);
    return pass->denial.reason ? ABP_UNMET : ABP_OK;
}

/* Without keys this is the protocol's decode, which leaves a receipt unchecked. */
static abp_status verify_envelope(abp_verifier *verifier, abp_span text, abp_result *result)
{
    abp_pass *pass = &verifier->pass;
    const abp_json *root = abp_open_envelope(verifier, text, result);
    if (!root)
        return abp_pass_status(pass, false);
    abp_keys keys = abp_keys_in(&verifier->ring, verifier->engine);
    bool is_checked = keys.count && abp_envelope_signature(root);
    const abp_key *key = is_checked ? abp_envelope_authenticate(pass, root, &keys) : NULL;
    abp_status status = abp_pass_status(pass, key || !is_checked);
    if (status != ABP_OK)
        return status;
    abp_record_envelope(result, root, key, NULL);
    pass->denial.reason = unmet_expectation(verifier, result, false);
    return pass->denial.reason ? ABP_UNMET : ABP_OK;
}

abp_status abp_verify_text(abp_verifier *verifier, abp_kind kind, abp_span text, abp_result *result)
{
    if (kind == ABP_ENVELOPE)
        return verify_envelope(verifier, text, result);
    return verify_sealed(verifier, abp_sealed_kind_of(kind), text, result);
}

bool abp_verify_begin(abp_verifier *verifier, abp_kind kind, abp_span text, abp_result *result)
{
    if (!abp_verifier_begin(verifier, result))
        return false;
    const char *fault = NULL;
    if (!text.data && text.size)
        fault = "the bytes are NULL";
    else if (kind != ABP_BLUEPRINT && kind != ABP_DEPLOYMENT && kind != ABP_ENVELOPE)
        fault = "there is no such kind of artifact";
    else if (kind != ABP_BLUEPRINT && !abp_trust_is_empty(&verifier->trust))
        fault = "a trust table speaks only of blueprints; give keys instead";
    if (fault)
        abp_verifier_refuse(verifier, result, fault);
    return !fault;
}

abp_status abp_verify(abp_verifier *verifier, abp_kind kind, const void *bytes, size_t size,
                      abp_result *result)
{
    abp_span text = {bytes, size};
    if (!abp_verify_begin(verifier, kind, text, result))
        return ABP_BAD_ARGUMENT;
    return abp_result_finish(result, abp_verify_text(verifier, kind, text, result),
                             &verifier->pass);
}
