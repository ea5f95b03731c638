#include "verify/verify.h"

#include "artifact/source.h"
#include "carrier/carrier.h"
#include "cbor/form.h"
#include "verify/envelope.h"

/* ---- The stages ---- */

bool abp_text_decode(abp_pass *pass, const abp_limits *limits, abp_text *source)
{
    if (source->encoding == ABP_IN_JSON)
        return true;
    abp_transport transport = source->encoding == ABP_IN_MCP_TASK ? ABP_MCP : ABP_A2A;
    abp_document task;
    abp_span json;
    if (source->encoding == ABP_IN_CBOR
            ? !abp_cbor_to_json(pass, source->text, limits, &json)
            : !abp_carrier_parse(pass, transport, source->text, limits, &task) ||
                  !abp_carrier_unpack(pass, transport, task.root, &json)) {
        source->role = ABP_SETTING_TEXT; /* which need not be exact, and has no digest */
        return false;
    }
    *source = (abp_text){json, source->role, source->kind, ABP_IN_JSON, true, source->input};
    return !pass->arena->exhausted;
}

abp_status abp_decode_alone(abp_verifier *verifier, abp_text *source, abp_sealed *sealed,
                            abp_result *result)
{
    abp_pass *pass = &verifier->pass;
    const abp_limits *limits = &verifier->settings.limits;
    bool passed =
        abp_text_decode(pass, limits, source) &&
        abp_sealed_decode(pass, abp_sealed_kind_of(source->kind), source->text, limits, sealed);
    return abp_add_denial(result, abp_pass_status(pass, passed), pass, source);
}

/* A former release may be signed by a key that has since been replaced. Then none is checked. */
static bool check_signatures(abp_verifier *verifier, abp_inspection *in, abp_result *result)
{
    abp_pass *pass = &verifier->pass;
    abp_vouchers vouchers = abp_vouchers_of(&verifier->settings);
    abp_signers signers;
    vouchers.new_signer = in->new_signer;
    if (!abp_check_signers(pass, &vouchers, &in->sealed, &signers)) {
        if (!in->is_former ||
            !abp_check_signers(pass, &(abp_vouchers){.trust = NULL}, &in->sealed, &signers))
            return false;
        in->distrust =
            (abp_finding){ABP_SHORTFALL, "untrusted",
                          .message = "a signature does not verify under the present keys"};
    }
    abp_evidence_set_signers(&result->found.evidence, &result->arena, signers.at, signers.count);
    return true;
}

/* An optional extension is kept but never validated, and an unchecked signature proves nothing. */
static void add_gaps(const abp_inspection *in, abp_evidence *evidence)
{
    const abp_negotiation *negotiation = &in->negotiation;
    if (negotiation->count && !negotiation->extensions[negotiation->count - 1].critical)
        abp_evidence_add_gap(evidence, "extensions");
    if (!abp_signers_all_count(evidence->signers, evidence->signer_count))
        abp_evidence_add_gap(evidence, "signatures");
    evidence->has_source = negotiation->count && evidence->kind == ABP_BLUEPRINT &&
                           abp_source_seal(in->sealed.document.root);
}

static bool check_sealed(abp_verifier *verifier, abp_inspection *in, abp_result *result)
{
    abp_pass *pass = &verifier->pass;
    const abp_settings *settings = &verifier->settings;
    if (!abp_sealed_decode(pass, abp_sealed_kind_of(in->source.kind), in->source.text,
                           &settings->limits, &in->sealed))
        return false;
    abp_evidence_set_identity(&result->found.evidence, &result->arena, &in->sealed);
    if (result->arena.exhausted ||
        !abp_negotiate(pass, in->sealed.document.root, settings->support, &in->negotiation) ||
        !check_signatures(verifier, in, result))
        return false;
    add_gaps(in, &result->found.evidence);
    return true;
}

abp_status abp_inspect(abp_verifier *verifier, abp_inspection *inspection, abp_result *result)
{
    abp_pass *pass = &verifier->pass;
    const abp_settings *settings = &verifier->settings;
    bool passed = abp_text_decode(pass, &settings->limits, &inspection->source) &&
                  (inspection->source.kind == ABP_ENVELOPE ? abp_check_envelope : check_sealed)(
                      verifier, inspection, result);
    abp_status status = abp_pass_status(pass, passed);
    if (status != ABP_OK || inspection->is_made || inspection->distrust.rule)
        return status;
    abp_claim claim = {inspection->sealed.document.root, &inspection->source,
                       .is_keyed = settings->ring.keys.size > 0, .explains = inspection->explains,
                       .is_former = inspection->is_former};
    return abp_judge(pass, &settings->demands, &claim, result);
}

/* ---- The two ends of a call ---- */

bool abp_inspection_begin(abp_verifier *verifier, abp_kind kind, abp_span bytes, abp_result *result,
                          abp_inspection *inspection)
{
    if (!abp_verifier_begin(verifier, result))
        return false;
    const char *fault = NULL;
    if (!bytes.data && bytes.size)
        fault = "the bytes are NULL";
    else if ((unsigned)kind >= ABP_KIND_COUNT)
        fault = "there is no such kind of artifact";
    else /* a receipt's context may bring the keys */
        fault = abp_settings_fault(&verifier->settings, kind,
                                   verifier->settings.ring.keys.size || kind == ABP_ENVELOPE);
    if (fault)
        abp_result_refuse(result, fault);
    else
        *inspection = (abp_inspection){abp_input_text(verifier, kind, ABP_WIRE_TEXT, bytes),
                                       .explains = true};
    return !fault;
}

abp_status abp_inspection_end(abp_verifier *verifier, const abp_inspection *inspection,
                              abp_status status, abp_result *result)
{
    if (status == ABP_OK && !result->arena.exhausted)
        abp_add_warnings(result, inspection->sealed.document.root, &inspection->negotiation);
    if (status == ABP_INVALID)
        abp_add_denial(result, status, &verifier->pass, &inspection->source);
    return abp_result_finish(result, status, &verifier->pass);
}

abp_status abp_verify(abp_verifier *verifier, abp_kind kind, const void *bytes, size_t size,
                      abp_result *result)
{
    abp_inspection in;
    if (!abp_inspection_begin(verifier, kind, (abp_span){bytes, size}, result, &in))
        return ABP_BAD_ARGUMENT;
    in.explains = false;
    return abp_result_finish(result, abp_inspect(verifier, &in, result), &verifier->pass);
}

abp_status abp_explain(abp_verifier *verifier, abp_kind kind, const void *bytes, size_t size,
                       abp_result *result)
{
    abp_inspection in;
    if (!abp_inspection_begin(verifier, kind, (abp_span){bytes, size}, result, &in))
        return ABP_BAD_ARGUMENT;
    return abp_inspection_end(verifier, &in, abp_inspect(verifier, &in, result), result);
}
