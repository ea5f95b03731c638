/* An outcome as JSON. A registry's worth of these is written, so they go straight to a buffer. */
#include "report/report.h"

#include "keys/jwk.h"
#include "json/write.h"

/* Writes JSON that may hold text from the input, escaped so that it is safe on a terminal too. */
static void put_untrusted(abp_buffer *out, abp_span json)
{
    abp_put_raw(out, abp_span_of(abp_safe(out->arena, json)));
}

static void put_untrusted_text(abp_buffer *out, abp_span text)
{
    if (abp_utf8_valid_size(text) < text.size)
        text = abp_span_of(abp_safe(out->arena, text));
    abp_buffer json = {.arena = out->arena};
    abp_put_string(&json, text);
    put_untrusted(out, abp_buffer_span(&json));
}

static void put_message(abp_buffer *out, const abp_finding *finding)
{
    const char *text = finding->help
                           ? abp_format(out->arena, "%s; %s", finding->message, finding->help)
                           : finding->message;
    put_untrusted_text(abp_put_name(out, "message"), abp_span_of(text));
}

static void put_denial(abp_buffer *out, const abp_outcome *outcome, size_t line)
{
    abp_place place = outcome->cause.place;
    abp_put_open(abp_put_name(out, "denial"), '{');
    abp_put_text(abp_put_name(out, "stage"), abp_stage_name(outcome->stage));
    abp_put_text(abp_put_name(out, "code"), abp_code_name(outcome->code));
    put_untrusted(abp_put_name(out, "subject"), abp_span_of(outcome->subject));
    abp_put_integer(abp_put_name(out, "offset"), (int64_t)outcome->offset);
    if (place.line) {
        abp_put_open(abp_put_name(out, "position"), '{');
        abp_put_integer(abp_put_name(out, "line"), (int64_t)(line ? line : place.line));
        abp_put_integer(abp_put_name(out, "column"), (int64_t)place.column);
        abp_put_close(out, '}');
    }
    put_message(out, &outcome->cause);
    abp_put_close(out, '}');
}

static void put_reason(abp_buffer *out, const abp_finding *reason)
{
    abp_put_open(out, '{');
    abp_put_text(abp_put_name(out, "rule"), reason->rule);
    if (reason->name)
        put_untrusted_text(abp_put_name(out, "name"), abp_span_of(reason->name));
    put_message(out, reason);
    if (reason->pointer)
        put_untrusted_text(abp_put_name(out, "pointer"), abp_span_of(reason->pointer));
    abp_put_close(out, '}');
}

static void put_reasons(abp_buffer *out, const abp_outcome *outcome)
{
    abp_put_open(abp_put_name(out, "unmet"), '[');
    ABP_EACH (abp_finding, finding, &outcome->findings)
        if (finding->severity == ABP_SHORTFALL)
            put_reason(out, finding);
    if (!outcome->findings.size)
        put_reason(out, &outcome->cause);
    abp_put_close(out, ']');
}

static void put_signatures(abp_buffer *out, const abp_evidence *evidence)
{
    abp_put_open(abp_put_name(out, "signatures"), '[');
    for (size_t i = 0; i < evidence->signer_count; i++) {
        const abp_signer *signer = &evidence->signers[i];
        abp_put_open(out, '{');
        put_untrusted_text(abp_put_name(out, "key_id"), signer->id);
        const char *otherwise = signer->lapse ? abp_lapse_word(signer->lapse) : "not_checked";
        abp_put_text(abp_put_name(out, "status"), signer->verified ? "verified" : otherwise);
        if (signer->verified)
            abp_put_string(abp_put_name(out, "key"), abp_key_text(out->arena, signer->key));
        abp_put_close(out, '}');
    }
    abp_put_close(out, ']');
}

static void put_gaps(abp_buffer *out, const abp_evidence *evidence)
{
    abp_put_open(abp_put_name(out, "not_verified"), '[');
    const char *gap;
    for (size_t i = 0; (gap = abp_evidence_gap(evidence, i)) != NULL; i++)
        abp_put_word(out, abp_span_of(gap));
    abp_put_close(out, ']');
}

static void put_identity(abp_buffer *out, const abp_evidence *evidence)
{
    if (evidence->blueprint_id) {
        abp_put_text(abp_put_name(out, "blueprint_id"), evidence->blueprint_id);
        abp_put_integer(abp_put_name(out, "release_number"), evidence->release_number);
    }
    abp_put_text(abp_put_name(out, "content_digest"), evidence->digest.text);
}

static void put_checked(abp_buffer *out, const abp_outcome *outcome)
{
    const abp_checked *checked = &outcome->checked;
    put_identity(out, &outcome->evidence);
    abp_put_text(abp_put_name(out, "use"), checked->use);
    put_untrusted_text(abp_put_name(out, "name"), abp_span_of(checked->name));
    if (checked->approval) {
        abp_put_text(abp_put_name(out, ABP_M_APPROVAL_TRAIT), checked->approval);
        abp_put_text(abp_put_name(out, ABP_M_AUTHORITY_TRAIT), checked->authority);
    }
}

static void put_artifact(abp_buffer *out, const abp_evidence *evidence, abp_status status)
{
    abp_put_text(abp_put_name(out, "kind"), abp_kind_name(evidence->kind));
    put_identity(out, evidence);
    if (evidence->lifecycle_state)
        abp_put_text(abp_put_name(out, "lifecycle_state"), evidence->lifecycle_state);
    if (status != ABP_INVALID)
        put_signatures(out, evidence);
    if (status == ABP_OK)
        put_gaps(out, evidence);
}

/* Of an import that has passed, the protocol's own record says all. */
static void put_import(abp_buffer *out, const abp_outcome *outcome)
{
    put_untrusted(abp_put_name(out, "evidence"), abp_json_source(outcome->import, outcome->import));
    abp_put_text(abp_put_name(out, "lifecycle_state"), outcome->evidence.lifecycle_state);
}

void abp_put_report(abp_buffer *out, const abp_outcome *outcome, const char *name, size_t line)
{
    abp_status status = outcome->status;
    bool is_verdict = status <= ABP_UNMET;
    abp_put_open(out, '{');
    if (name && !outcome->import)
        put_untrusted_text(abp_put_name(out, "input"), abp_span_of(name));
    if (line)
        abp_put_integer(abp_put_name(out, "line"), (int64_t)line);
    abp_put_text(abp_put_name(out, "verdict"), is_verdict ? abp_status_text(status) : "error");
    if (outcome->import)
        put_import(out, outcome);
    else if (outcome->checked.use)
        put_checked(out, outcome);
    else if (is_verdict && outcome->evidence.digest.text[0])
        put_artifact(out, &outcome->evidence, status);
    if (outcome->receipt)
        put_untrusted(abp_put_name(out, "receipt"), abp_span_of(outcome->receipt));
    if (outcome->code)
        put_denial(out, outcome, line);
    else if (status != ABP_OK)
        put_message(out, &outcome->cause);
    if (status == ABP_UNMET)
        put_reasons(out, outcome);
    abp_put_close(out, '}');
}

void abp_put_evidence(abp_buffer *out, const abp_artifact *artifact)
{
    abp_outcome outcome = {.status = artifact->distrust.rule ? ABP_UNMET : ABP_OK,
                           .evidence = artifact->evidence,
                           .cause = artifact->distrust};
    abp_put_report(out, &outcome, artifact->name, 0);
}

void abp_put_failure(abp_buffer *out, const abp_finding *cause)
{
    abp_status status = cause->severity == ABP_DENIAL ? ABP_INVALID : ABP_BAD_ARGUMENT;
    abp_put_report(out, &(abp_outcome){.status = status, .cause = *cause}, cause->input, 0);
}
