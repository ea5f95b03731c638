/* The calls by which a job goes from tools to a signed and deployed blueprint. */
#include "abp/author.h"
#include "abp/tools.h"
#include "crypto/ed25519.h"
#include "faults/job.h"
#include "verify/verifier.h"

/* ---- Tools, whose list is the job's context ---- */

#define NOW "2026-12-01T00:00:00Z"

static abp_status with_tools(job_run *run, abp_status (*call)(job_run *, abp_tools *))
{
    abp_tools *tools = abp_tools_new(&run->verifier->work.allocator);
    abp_status status =
        tools ? abp_tools_add(tools, "a", BYTES(run->task->context), run->result) : ABP_NO_MEMORY;
    if (status == ABP_OK)
        status = call(run, tools);
    abp_tools_free(tools);
    return status;
}

static abp_status start_blueprint(job_run *run, abp_tools *tools)
{
    abp_status status = abp_tools_select(tools, "a.*", run->result);
    return status == ABP_OK ? abp_starter_from_tools(tools, true, NOW, run->result) : status;
}

static abp_status start_deployment(job_run *run, abp_tools *tools)
{
    abp_artifact *blueprint;
    abp_status status = abp_artifact_open(run->verifier, ABP_BLUEPRINT, BYTES(run->task->input),
                                          run->result, &blueprint);
    if (status == ABP_OK)
        status = abp_starter_host(run->verifier, blueprint, run->result);
    if (status == ABP_OK)
        status = abp_starter_deployment(blueprint, tools, NOW, run->result);
    abp_artifact_free(blueprint);
    return status;
}

static abp_status observe(job_run *run, abp_tools *tools)
{
    return abp_reconcile_tools(run->verifier, tools, BYTES(run->task->input),
                               BYTES(run->task->deployment), NULL, 0, run->result);
}

abp_status job_from_tools(job_run *run)
{
    return with_tools(run, start_blueprint);
}

abp_status job_deploy(job_run *run)
{
    return with_tools(run, start_deployment);
}

abp_status job_observe(job_run *run)
{
    return with_tools(run, observe);
}

abp_status job_fit(job_run *run)
{
    abp_draft *draft;
    abp_status status =
        abp_draft_open_fitted(run->verifier, BYTES(run->task->input), run->result, &draft);
    if (status == ABP_OK)
        status = abp_draft_seal(run->verifier, draft, run->result, &run->artifact);
    abp_draft_free(draft);
    return status;
}

/* ---- Keys that stay elsewhere, and pins ---- */

abp_status job_export_key(job_run *run)
{
    return abp_export_key(&run->verifier->work.allocator, BYTES(run->task->input), NULL, 0, NULL,
                          "a", ABP_KEY_AS_JWK, run->result);
}

/* The keys of RFC 8032 §7.1, test 1. */
abp_status job_sign_outside(job_run *run)
{
    static const unsigned char private_key[] =
        "\x9d\x61\xb1\x9d\xef\xfd\x5a\x60\xba\x84\x4a\xf4\x92\xec\x2c\xc4"
        "\x44\x49\xc5\x69\x7b\x32\x69\x19\x70\x3b\xac\x03\x1c\xae\x7f\x60";
    const char *jwk = "{\"kty\":\"OKP\",\"crv\":\"Ed25519\",\"kid\":\"rfc\","
                      "\"x\":\"11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo\"}";
    unsigned char signature[ABP_SIGNATURE_SIZE] = {0};
    abp_span input;
    abp_status status = abp_prepare_signature(run->verifier, ABP_BLUEPRINT, BYTES(run->task->input),
                                              jwk, NOW, run->result);
    input.data = abp_result_output(run->result, &input.size);
    if (status != ABP_OK || !abp_ed25519_sign(private_key, input, signature))
        return status == ABP_OK ? ABP_CRYPTO_FAILURE : status;
    return abp_attach_signature(run->verifier, ABP_BLUEPRINT, BYTES(run->task->input), jwk, NOW,
                                signature, sizeof signature, run->result, &run->artifact);
}

abp_status job_pin(job_run *run)
{
    return abp_schema_pin(run->verifier, BYTES(run->task->input), run->result);
}
