/* The calls that a job can make. */
#include "abp/author.h"
#include "abp/check.h"
#include "abp/edit.h"
#include "abp/federation.h"
#include "abp/reconcile.h"
#include "abp/report.h"
#include "faults/job.h"
#include "rules/predicate.h"
#include "verify/verifier.h"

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

abp_status job_unsign(job_run *run)
{
    return abp_unsign(run->verifier, run->task->kind, BYTES(run->task->input), "publisher",
                      run->result, &run->artifact);
}

abp_status job_convert(job_run *run)
{
    abp_encoding from = run->task->encoding;
    return abp_convert(run->verifier, from, from == ABP_IN_JSON ? ABP_IN_CBOR : ABP_IN_JSON,
                       BYTES(run->task->input), run->result);
}

abp_status job_replace(job_run *run)
{
    return abp_check_replacement(BYTES(run->task->input), BYTES(run->task->context), run->result);
}

abp_status job_private_key(job_run *run)
{
    unsigned char key[ABP_PRIVATE_KEY_SIZE];
    return abp_read_private_key(&run->verifier->work.allocator, BYTES(run->task->input), NULL, 0,
                                key, run->result);
}

abp_status job_copy(job_run *run)
{
    abp_verifier *copy = abp_verifier_copy(run->verifier);
    abp_status status =
        copy ? abp_verifier_load_keys_as(copy, BYTES(run->task->context), "publisher")
             : ABP_NO_MEMORY;
    if (status == ABP_OK)
        status = abp_explain(copy, ABP_BLUEPRINT, BYTES(run->task->input), run->result);
    abp_verifier_free(copy);
    return status;
}

abp_status job_add_keys(job_run *run)
{
    return abp_trust_add_keys(BYTES(run->task->context), "com.example", run->verifier, run->result);
}

abp_status job_revoke(job_run *run)
{
    return abp_trust_revoke_keys(BYTES(run->task->context), run->verifier, run->result);
}

abp_status job_withdraw(job_run *run)
{
    return abp_trust_withdraw(BYTES(run->task->context), run->task->input.data, run->result);
}

/* ---- Calls that take an open blueprint, which is the job's input ---- */

static abp_status with_blueprint(job_run *run, abp_status (*call)(job_run *, abp_artifact *))
{
    abp_artifact *blueprint;
    abp_status status = abp_artifact_open(run->verifier, ABP_BLUEPRINT, BYTES(run->task->input),
                                          run->result, &blueprint);
    if (status == ABP_OK)
        status = call(run, blueprint);
    abp_artifact_free(blueprint);
    return status;
}

static abp_status show(job_run *run, abp_artifact *blueprint)
{
    abp_status status = abp_artifact_recall(blueprint, run->result);
    for (unsigned format = ABP_AS_TEXT; format <= ABP_AS_JSON && status == ABP_OK; format++)
        status = abp_show(blueprint, format, run->result);
    for (unsigned format = ABP_AS_TEXT; format <= ABP_AS_HTML && status == ABP_OK; format++)
        status = abp_show_card(blueprint, format, run->result);
    if (status == ABP_OK)
        status = abp_show_catalogue((const abp_artifact *[]){blueprint, blueprint}, 2, ABP_AS_HTML,
                                    run->result);
    return status;
}

static abp_status compare(job_run *run, abp_artifact *before)
{
    abp_artifact *after;
    abp_status status = abp_artifact_open(run->verifier, ABP_BLUEPRINT, BYTES(run->task->context),
                                          run->result, &after);
    if (status == ABP_OK)
        status = abp_compare(run->verifier, before, after, ABP_AS_JSON, run->result);
    if (status == ABP_UNMET)
        status = abp_compare(run->verifier, before, after, ABP_AS_TEXT, run->result);
    abp_artifact_free(after);
    return status;
}

static abp_status compare_all(job_run *run, abp_artifact *after)
{
    abp_artifact *before;
    abp_status status =
        abp_artifact_open_former(run->verifier, BYTES(run->task->context), run->result, &before);
    const abp_artifact *both[] = {before, after};
    if (status == ABP_OK)
        status = abp_compare_all(run->verifier, both, 1, both + 1, 1, ABP_AS_JSON, run->result);
    if (status == ABP_UNMET)
        status = abp_compare_all(run->verifier, both, 1, both + 1, 1, ABP_AS_MARKDOWN, run->result);
    abp_artifact_free(before);
    return status;
}

static abp_status lock(job_run *run, abp_artifact *blueprint)
{
    return abp_lock_releases(BYTES(run->task->context), &(const abp_artifact *){blueprint}, 1, 0,
                             run->result);
}

static abp_status check_card(job_run *run, abp_artifact *blueprint)
{
    return abp_check_card(blueprint, BYTES(run->task->context), run->result);
}

static abp_status check_value(job_run *run, abp_artifact *blueprint)
{
    return abp_check_value(blueprint, ABP_FOR_INPUT, "request", BYTES(run->task->context),
                           run->result);
}

static abp_status take_steps(job_run *run, abp_artifact *blueprint)
{
    abp_draft *draft;
    abp_status status = abp_draft_open(run->verifier, run->task->kind, BYTES(run->task->context),
                                       run->result, &draft);
    if (status == ABP_OK)
        status = abp_draft_strip_annotations(draft, run->result);
    if (status == ABP_OK)
        status = run->task->kind == ABP_BLUEPRINT
                     ? abp_draft_follow(draft, blueprint, "2026-12-01T00:00:00Z", run->result)
                     : abp_draft_bind(draft, blueprint, run->result);
    if (status == ABP_OK)
        status = abp_draft_seal(run->verifier, draft, run->result, &run->artifact);
    abp_draft_free(draft);
    return status;
}

abp_status job_show(job_run *run)
{
    return with_blueprint(run, show);
}

abp_status job_compare(job_run *run)
{
    return with_blueprint(run, compare);
}

abp_status job_compare_all(job_run *run)
{
    return with_blueprint(run, compare_all);
}

abp_status job_lock(job_run *run)
{
    return with_blueprint(run, lock);
}

abp_status job_card(job_run *run)
{
    return with_blueprint(run, check_card);
}

abp_status job_check(job_run *run)
{
    return with_blueprint(run, check_value);
}

abp_status job_steps(job_run *run)
{
    return with_blueprint(run, take_steps);
}

/* ---- An inner function, run in the verifier's pass so that it ends as a public call does ---- */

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
