#include "faults/job.h"

#include "abp/federation.h"
#include "abp/reconcile.h"
#include "verify/verifier.h"

#include <criterion/criterion.h>

static _Thread_local const abp_verifier *current;

int job_stage(const abp_arena *arena)
{
    return current && arena == &current->work ? (int)current->pass.stage : -1;
}

static abp_status load_keys(job_run *run)
{
    abp_span text = run->task->keys;
    return text.data ? abp_verifier_load_keys(run->verifier, text.data, text.size, "file") : ABP_OK;
}

static abp_status add_spare_key(job_run *run)
{
    static const unsigned char key[ABP_KEY_SIZE] = {9};
    return run->task->keys.data ? abp_verifier_add_key(run->verifier, "spare", key) : ABP_OK;
}

#define LOADER(sort)                                                                               \
    static abp_status load_##sort(job_run *run)                                                    \
    {                                                                                              \
        abp_span text = run->task->sort;                                                           \
        return text.data ? abp_verifier_load_##sort(run->verifier, text.data, text.size) : ABP_OK; \
    }

LOADER(trust)
LOADER(lock)
LOADER(policy)
LOADER(support)
LOADER(host)

static abp_status check_settings(job_run *run)
{
    return abp_verifier_check_settings(run->verifier, run->task->kind);
}

static abp_status set_engine(job_run *run)
{
    abp_verifier_set_encoding(run->verifier, run->task->kind, run->task->encoding);
    return abp_verifier_set_engine(run->verifier, run->task->engine);
}

static abp_status attempt(job_run *run, job_call *call, job_outcome *outcome)
{
    abp_status status = call(run);
    if (status != ABP_NO_MEMORY)
        return status;
    outcome->lacks++;
    outcome->kept_a_claim |= run->artifact || abp_result_card(run->result) ||
                             abp_result_code(run->result) || abp_result_receipt(run->result) ||
                             abp_result_output(run->result, NULL) ||
                             abp_result_evidence(run->result, "", NULL);
    run->output = ABP_NO_SPAN;
    return call(run);
}

static void hash_bytes(abp_hash *hash, const void *bytes, size_t size)
{
    abp_hash_add(hash, (abp_span){(const char *)&size, sizeof size});
    abp_hash_add(hash, (abp_span){bytes ? bytes : "", bytes ? size : 0});
}

static void hash_text(abp_hash *hash, const char *text)
{
    hash_bytes(hash, text, text ? strlen(text) + 1 : 0);
}

static abp_digest hash_all(const job_run *run)
{
    static const char *(*const texts[])(const abp_result *) = {
        abp_result_digest,   abp_result_blueprint_id, abp_result_card,  abp_result_message,
        abp_result_code,     abp_result_subject,      abp_result_stage, abp_result_receipt,
        abp_result_envelope, abp_result_task,         abp_result_input};
    const abp_result *result = run->result;
    abp_hash hash;
    abp_hash_start(&hash, ABP_NO_DOMAIN);
    for (size_t i = 0; i < ABP_COUNT(texts); i++)
        hash_text(&hash, texts[i](result));
    for (size_t i = 0; abp_result_not_verified(result, i); i++)
        hash_text(&hash, abp_result_not_verified(result, i));
    for (size_t i = 0; i < abp_result_signer_count(result); i++) {
        hash_text(&hash, abp_result_signer_id(result, i, NULL));
        hash_bytes(&hash, abp_result_signer_key(result, i), ABP_KEY_SIZE);
    }
    const abp_finding *finding;
    for (size_t i = 0; (finding = abp_result_finding(result, i)) != NULL; i++) {
        hash_text(&hash, finding->pointer);
        hash_text(&hash, finding->message);
        hash_text(&hash, finding->help);
    }
    size_t size = 0;
    const char *output = abp_result_output(result, &size);
    hash_bytes(&hash, output, size);
    const char *bytes = run->artifact ? abp_artifact_get(run->artifact, "", &size)
                                      : abp_result_evidence(result, "", &size);
    hash_bytes(&hash, bytes, size);
    hash_bytes(&hash, run->output.data, run->output.size);
    hash_bytes(&hash, NULL, abp_result_offset(result));
    hash_text(&hash, abp_verifier_error(run->verifier));
    return abp_hash_finish(&hash);
}

static void make_handles(job_run *run, const abp_allocator *allocator, job_outcome *outcome)
{
    for (int tries = 0; tries < 2 && !run->verifier; tries++)
        outcome->lacks += !(run->verifier = abp_verifier_new(allocator));
    for (int tries = 0; tries < 2 && !run->result; tries++)
        outcome->lacks += !(run->result = abp_result_new(allocator));
    outcome->status = run->verifier && run->result ? ABP_OK : ABP_NO_MEMORY;
}

job_outcome job_perform(const job *task, const abp_allocator *allocator)
{
    job_call *const calls[] = {set_engine,     load_keys,   add_spare_key, load_trust,
                               load_lock,      load_policy, load_support,  load_host,
                               check_settings, task->call};
    job_run run = {.task = task};
    job_outcome outcome = {0};
    make_handles(&run, allocator, &outcome);
    current = run.verifier;
    for (size_t i = 0; i < ABP_COUNT(calls) && outcome.status == ABP_OK; i++)
        outcome.status = attempt(&run, calls[i], &outcome);
    current = NULL;
    outcome.word = outcome.status == ABP_INVALID ? abp_result_code(run.result)
                                                 : abp_status_text(outcome.status);
    outcome.all = hash_all(&run);
    abp_artifact_free(run.artifact);
    abp_result_free(run.result);
    abp_verifier_free(run.verifier);
    return outcome;
}

/* Criterion reports even an assertion that holds to its runner, which is slow in a long loop. */
void job_expect(const job *task, job_outcome got, job_outcome usual)
{
    if (strcmp(got.word, task->expected) != 0)
        cr_assert_fail("%s: %s, not %s", task->name, got.word, task->expected);
    if (strcmp(got.all.text, usual.all.text) != 0)
        cr_assert_fail("%s: %s, but not with the usual details", task->name, got.word);
}
