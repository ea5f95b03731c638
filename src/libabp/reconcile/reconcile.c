/* The public import path: a strict host file, the composed pass, and a result. */
#include "abp/reconcile.h"

#include "base/utf8.h"
#include "reconcile/demand.h"
#include "reconcile/evidence.h"
#include "reconcile/reconcile.h"
#include "json/path.h"
#include "json/write.h"

/* A host that says nothing of time has no ages judged, whatever else the verifier's time is for. */
static bool settle_time(abp_verifier *verifier, abp_observations *seen)
{
    bool is_limited = abp_json_is_integer(seen->max_age_ms);
    if (verifier->has_time && (is_limited || seen->has_now)) {
        seen->has_now = true;
        seen->now = verifier->time;
    }
    return seen->has_now || !is_limited ||
           abp_deny_at(&verifier->pass, ABP_INVALID_CONSTRAINT, seen->max_age_ms,
                       "an age limit needs a time: call abp_verifier_set_time(), or give \"now\"");
}

static bool read_host(abp_verifier *verifier, abp_span text, abp_host *host)
{
    abp_pass *pass = &verifier->pass;
    abp_key_ring ring = abp_key_ring_new(pass->arena);
    abp_key_ring_merge(&ring, &verifier->ring);
    if (!abp_host_read(pass, text, &ring, host) || !settle_time(verifier, &host->observations))
        return false;
    host->keys.engine = verifier->engine;
    host->allows_unsigned = verifier->allow_unsigned;
    if (!host->support)
        host->support = verifier->support ? verifier->support : &abp_unstated_support;
    return !pass->arena->exhausted;
}

static void record_signers(abp_result *result, const abp_side *side)
{
    const abp_json *signatures = abp_json_get(side->sealed.document.root, ABP_M_SIGNATURES);
    abp_signer *signers = abp_result_set_signers(result, signatures);
    for (size_t i = 0; i < result->found.signer_count; i++)
        abp_signer_confirm(&signers[i], side->signed_by[i]);
}

static void record_evidence(abp_result *result, abp_arena *work, const abp_import *import)
{
    abp_buffer unsorted = {.arena = work};
    abp_put_import_evidence(&unsorted, import);
    abp_buffer sorted = {.arena = &result->arena};
    abp_put_value(&sorted, abp_put_finish(&unsorted));
    result->found.evidence = abp_put_finish(&sorted);
    result->found.gap_count = abp_import_gaps(import, result->found.gaps);
    abp_result_add_source_gap(result, &import->sides[ABP_SOURCE_BLUEPRINT].sealed);
}

static abp_status run_import(abp_verifier *verifier, const abp_span texts[ABP_SOURCE_COUNT],
                             abp_result *result, abp_import *import)
{
    abp_pass *pass = &verifier->pass;
    abp_host host;
    import->at_fault = ABP_SOURCE_HOST;
    if (!read_host(verifier, texts[ABP_SOURCE_HOST], &host))
        return pass->arena->exhausted ? ABP_NO_MEMORY : ABP_BAD_ARGUMENT;
    if (!abp_import_parse(pass, texts, &verifier->limits, import) ||
        !abp_import_check(pass, &host, import) || pass->arena->exhausted)
        return abp_pass_status(pass, false);
    const abp_side *blueprint = &import->sides[ABP_SOURCE_BLUEPRINT];
    abp_result_set_identity(result, &blueprint->sealed);
    record_signers(result, blueprint);
    abp_result_set_state(result, &import->sides[ABP_SOURCE_DEPLOYMENT].sealed);
    if (!abp_import_meets_demands(pass, &host, import))
        return pass->arena->exhausted ? ABP_NO_MEMORY : ABP_UNMET;
    record_evidence(result, pass->arena, import);
    return abp_pass_status(pass, true);
}

/* There are three texts, so a message says in which its offset lies. */
static const char *place_message(abp_arena *arena, const abp_denial *denial, abp_source source,
                                 abp_span text)
{
    abp_buffer message = {.arena = arena};
    abp_buffer_add_text(&message, abp_source_names[source]);
    if (source == ABP_SOURCE_HOST) {
        abp_place place = abp_place_of(text, denial->offset);
        abp_buffer_printf(&message, " file, line %zu, column %zu", place.line, place.column);
    }
    abp_buffer_printf(&message, ": %s", denial->reason);
    if (source == ABP_SOURCE_HOST && denial->code == ABP_MISSING_REQUIRED_FIELD) {
        abp_buffer_add_text(&message, ": ");
        abp_buffer_add_span(&message, denial->subject[denial->depth - 1].name);
    }
    return abp_buffer_text(&message);
}

abp_status abp_reconcile_texts(abp_verifier *verifier, const abp_span texts[ABP_SOURCE_COUNT],
                               abp_result *result, abp_import *import)
{
    abp_pass *pass = abp_verifier_begin(verifier, result);
    if (!pass)
        return ABP_BAD_ARGUMENT;
    for (size_t i = 0; i < ABP_SOURCE_COUNT; i++)
        if (!texts[i].data && texts[i].size)
            return abp_verifier_refuse(verifier, result, "an input is NULL");
    if (!abp_trust_is_empty(&verifier->trust))
        return abp_verifier_refuse(verifier, result,
                                   "an import takes keys, not a trust table; apply that to the "
                                   "blueprint with another verifier");
    abp_status status = run_import(verifier, texts, result, import);
    const char *message = NULL;
    if (status == ABP_INVALID || status == ABP_BAD_ARGUMENT)
        message =
            place_message(&result->arena, &pass->denial, import->at_fault, texts[import->at_fault]);
    status = abp_result_finish(result, status, pass);
    if (status == ABP_INVALID || status == ABP_BAD_ARGUMENT)
        result->found.message = message;
    return status;
}

abp_status abp_reconcile(abp_verifier *verifier, const void *blueprint, size_t blueprint_size,
                         const void *deployment, size_t deployment_size, const void *host,
                         size_t host_size, abp_result *result)
{
    const abp_span texts[ABP_SOURCE_COUNT] = {
        {blueprint, blueprint_size}, {deployment, deployment_size}, {host, host_size}};
    abp_import import;
    return abp_reconcile_texts(verifier, texts, result, &import);
}

const char *abp_result_evidence(const abp_result *result, const char *pointer, size_t *size)
{
    return abp_json_source_at(result ? result->found.evidence : NULL, pointer, size);
}
