/* The calls that a job can make. */
#include "abp/author.h"
#include "abp/federation.h"
#include "abp/reconcile.h"
#include "author/faults.h"
#include "author/seal.h"
#include "cbor/form.h"
#include "faults/job.h"
#include "rules/predicate.h"
#include "verify/verifier.h"

#define BYTES(span) (span).data, (span).size

abp_status job_open(job_run *run)
{
    return abp_artifact_open(run->verifier, run->task->kind, BYTES(run->task->input), run->result,
                             &run->artifact);
}

abp_status job_reconcile(job_run *run)
{
    const job *task = run->task;
    return abp_reconcile(run->verifier, BYTES(task->input), BYTES(task->deployment),
                         BYTES(task->context), run->result);
}

abp_status job_receipt(job_run *run)
{
    return abp_verify_receipt(run->verifier, BYTES(run->task->input), BYTES(run->task->context),
                              run->result);
}

abp_status job_to_task(job_run *run)
{
    return abp_envelope_to_task(run->verifier, ABP_MCP, BYTES(run->task->input), run->result);
}

abp_status job_from_task(job_run *run)
{
    return abp_envelope_from_task(run->verifier, ABP_A2A, BYTES(run->task->input), run->result);
}

abp_status job_seal(job_run *run)
{
    return abp_seal(run->verifier, run->task->kind, BYTES(run->task->input), run->result,
                    &run->artifact);
}

abp_status job_sign(job_run *run)
{
    static const unsigned char private_key[ABP_PRIVATE_KEY_SIZE] = {1};
    return abp_sign(run->verifier, run->task->kind, BYTES(run->task->input), "second", private_key,
                    "2026-12-01T00:00:00Z", run->result, &run->artifact);
}

/* ---- Inner functions, run in the verifier's pass so that they end as a public call does ---- */

static abp_status finish(job_run *run, bool passed)
{
    abp_pass *pass = &run->verifier->pass;
    return abp_result_finish(run->result, abp_pass_status(pass, passed), pass);
}

static const abp_json *parsed(abp_pass *pass, abp_span text)
{
    abp_document document;
    return abp_json_parse(pass, text, &abp_protocol_limits, &document) ? document.root : NULL;
}

abp_status job_predicate(job_run *run)
{
    abp_pass *pass = abp_verifier_begin(run->verifier, run->result);
    const abp_json *predicate = parsed(pass, run->task->input);
    const abp_json *ports = parsed(pass, run->task->context);
    abp_index names = abp_json_index(pass->arena, ports);
    bool holds = false;
    bool passed = predicate && ports && abp_predicate_check(pass, predicate, &names) &&
                  abp_predicate_evaluate(pass, predicate, ports, &holds);
    run->output = abp_span_of(holds ? "true" : "false");
    return finish(run, passed);
}

abp_status job_from_cbor(job_run *run)
{
    abp_pass *pass = abp_verifier_begin(run->verifier, run->result);
    return finish(run,
                  abp_cbor_to_json(pass, run->task->input, &abp_protocol_limits, &run->output));
}

abp_status job_through_cbor(job_run *run)
{
    abp_pass *pass = abp_verifier_begin(run->verifier, run->result);
    const abp_json *value = parsed(pass, run->task->input);
    abp_span cbor;
    return finish(run, value && abp_cbor_from_json(pass, value, &abp_protocol_limits, &cbor) &&
                           abp_cbor_to_json(pass, cbor, &abp_protocol_limits, &run->output));
}

abp_status job_draft_faults(job_run *run)
{
    abp_pass *pass = abp_verifier_begin(run->verifier, run->result);
    const abp_json *draft = parsed(pass, run->task->input);
    abp_sealed sealed;
    if (!draft || abp_seal_draft(pass, &abp_blueprint, draft, &abp_protocol_limits, &sealed) ||
        pass->arena->exhausted)
        return finish(run, true);
    abp_faults faults = abp_draft_faults(pass, &abp_blueprint, draft, draft);
    abp_buffer list = {.arena = pass->arena};
    for (size_t i = 0; i < faults.count; i++)
        abp_buffer_printf(&list, "%d at %zu;", faults.items[i].code, faults.items[i].offset);
    run->output = abp_buffer_span(&list);
    return finish(run, true);
}
