/* The public import path: a strict host file, the composed pass, the demands, and a result. */
#include "abp/reconcile.h"

#include "artifact/source.h"
#include "keys/list.h"
#include "reconcile/evidence.h"
#include "reconcile/observe.h"
#include "reconcile/words.h"
#include "verify/setting.h"
#include "verify/verify.h"
#include "json/path.h"
#include "json/write.h"

/* ---- The host ---- */

static bool load_host(abp_pass *pass, abp_settings *settings, abp_span text, const char *id)
{
    (void)id;
    abp_document file;
    if (!abp_host_parse(pass, text, &file))
        return false;
    abp_add_listed_keys(abp_json_get(file.root, ABP_M_KEYS), &settings->ring);
    const abp_json *support = abp_json_get(file.root, ABP_M_SUPPORT);
    if (support || !settings->support)
        settings->support = support ? support : &abp_unstated_support;
    settings->host = (abp_document){.text = text, .root = file.root};
    return true;
}

abp_status abp_verifier_load_host(abp_verifier *verifier, const void *text, size_t size)
{
    if (verifier && verifier->settings.host.root)
        return abp_setting_end(
            verifier,
            "a verifier takes one host file, since keys cannot be removed; make a new verifier");
    return abp_setting_load(verifier, load_host, "host", (abp_span){text, size}, NULL);
}

/* A host that says nothing of time has no ages judged, whatever else the verifier's time is for. */
static bool settle_time(abp_verifier *verifier, abp_observations *seen)
{
    const abp_settings *settings = &verifier->settings;
    bool is_limited = abp_json_is_integer(seen->max_age_ms);
    if (settings->has_time && (seen->has_now ? !settings->time_is_clock : is_limited)) {
        seen->has_now = true;
        seen->now = settings->time;
    }
    return seen->has_now || !is_limited ||
           abp_deny_at(&verifier->pass, ABP_INVALID_CONSTRAINT, seen->max_age_ms,
                       "an age limit needs a time: call abp_verifier_set_time(), or give \"now\"");
}

/* A loaded file's keys are the verifier's already. */
static bool read_host(abp_verifier *verifier, abp_span *text, abp_host *host)
{
    abp_pass *pass = &verifier->pass;
    const abp_settings *settings = &verifier->settings;
    abp_document file = settings->host;
    bool is_loaded = !text->data && file.root;
    *text = is_loaded ? file.text : *text;
    if ((!is_loaded && !abp_host_parse(pass, *text, &file)) ||
        !abp_host_read(pass, file.root, host) || !settle_time(verifier, &host->observations))
        return false;
    abp_key_ring ring = abp_key_ring_new(pass->arena);
    abp_key_ring_merge(&ring, &settings->ring);
    abp_add_listed_keys(is_loaded ? NULL : abp_json_get(file.root, ABP_M_KEYS), &ring);
    host->vouchers = abp_vouchers_of(settings);
    host->vouchers.given = abp_keys_in(&ring, settings->engine);
    if (!host->support)
        host->support = settings->support ? settings->support : &abp_unstated_support;
    return !pass->arena->exhausted;
}

/* ---- The import ---- */

static bool parse_artifacts(abp_verifier *verifier, abp_text *texts, abp_import *import)
{
    const abp_limits *limits = &verifier->settings.limits;
    for (abp_source side = ABP_SOURCE_BLUEPRINT; side <= ABP_SOURCE_DEPLOYMENT; side++) {
        import->at_fault = side;
        if (!abp_text_decode(&verifier->pass, limits, &texts[side]))
            return false;
    }
    const abp_span json[ABP_SIDE_COUNT] = {texts[0].text, texts[1].text};
    return abp_import_parse(&verifier->pass, json, limits, import);
}

static void record_evidence(abp_result *result, const abp_import *import)
{
    abp_evidence *evidence = &result->found.evidence;
    const abp_side *blueprint = &import->sides[ABP_SOURCE_BLUEPRINT];
    const abp_json *root = blueprint->sealed.document.root;
    abp_evidence_set_identity(evidence, &result->arena, &blueprint->sealed);
    abp_evidence_set_state(evidence, &result->arena, &import->sides[ABP_SOURCE_DEPLOYMENT].sealed);
    abp_evidence_set_signers(evidence, &result->arena, blueprint->signers.at,
                             blueprint->signers.count);
    evidence->gap_count = abp_import_gaps(import, evidence->gaps);
    evidence->has_source = abp_source_seal(root) != NULL;
}

static void record_import(abp_result *result, abp_arena *work, const abp_import *import)
{
    abp_buffer unsorted = {.arena = work};
    abp_put_import_evidence(&unsorted, import);
    abp_buffer sorted = {.arena = &result->arena};
    abp_put_value(&sorted, abp_put_finish(&unsorted));
    result->found.import = abp_put_finish(&sorted);
    result->found.details = abp_describe_import(&result->arena, import, &result->found.evidence);
}

static abp_status judge_import(abp_verifier *verifier, const abp_text *texts, const abp_host *host,
                               const abp_import *import, abp_result *result)
{
    const abp_side *deployment = &import->sides[ABP_SOURCE_DEPLOYMENT];
    record_evidence(result, import);
    abp_claim claim = {import->sides[ABP_SOURCE_BLUEPRINT].sealed.document.root,
                       &texts[ABP_SOURCE_BLUEPRINT],
                       .is_keyed = host->vouchers.given.count > 0,
                       .explains = true,
                       .deployment = &deployment->sealed,
                       .deployment_text = &texts[ABP_SOURCE_DEPLOYMENT],
                       .deployment_signers = &deployment->signers,
                       .retired_member = abp_retired_member(&import->procedure),
                       .observed = host->observations.descriptors};
    abp_status status = abp_judge(&verifier->pass, &verifier->settings.demands, &claim, result);
    if (status == ABP_OK)
        record_import(result, verifier->pass.arena, import);
    return status;
}

static abp_status run_import(abp_verifier *verifier, const abp_tools *tools, abp_text *texts,
                             abp_result *result)
{
    abp_pass *pass = &verifier->pass;
    abp_host host;
    abp_import import = {.at_fault = ABP_SOURCE_BLUEPRINT};
    if (!read_host(verifier, &texts[ABP_SOURCE_HOST].text, &host))
        return abp_refuse_setting(result, pass, &texts[ABP_SOURCE_HOST], "host file");
    const char *fault =
        abp_settings_fault(&verifier->settings, ABP_BLUEPRINT, host.vouchers.given.count > 0);
    if (fault) {
        pass->denial.reason = fault;
        return ABP_BAD_ARGUMENT;
    }
    abp_status status = abp_pass_status(pass, parse_artifacts(verifier, texts, &import));
    if (status == ABP_OK && tools)
        status =
            abp_observe_tools(pass, tools, import.sides[ABP_SOURCE_DEPLOYMENT].sealed.document.root,
                              &host.observations, result);
    if (status == ABP_OK)
        status = abp_pass_status(pass, abp_import_check(pass, &host, &import));
    if (status == ABP_INVALID) {
        abp_finding finding =
            abp_explain_import(pass, &texts[import.at_fault], &import, &host.observations);
        abp_result_add(result, &finding);
    }
    if (status != ABP_OK)
        return status;
    return judge_import(verifier, texts, &host, &import, result);
}

static abp_status reconcile(abp_verifier *verifier, const abp_tools *tools, const void *blueprint,
                            size_t blueprint_size, const void *deployment, size_t deployment_size,
                            const void *host, size_t host_size, abp_result *result)
{
    if (!abp_verifier_begin(verifier, result))
        return ABP_BAD_ARGUMENT;
    abp_text texts[ABP_SOURCE_COUNT] = {abp_input_text(verifier, ABP_BLUEPRINT, ABP_WIRE_TEXT,
                                                       (abp_span){blueprint, blueprint_size}),
                                        abp_input_text(verifier, ABP_DEPLOYMENT, ABP_WIRE_TEXT,
                                                       (abp_span){deployment, deployment_size}),
                                        {{host, host_size}, .role = ABP_SETTING_TEXT}};
    for (size_t i = 0; i < ABP_SOURCE_COUNT; i++) {
        texts[i].input = abp_source_names[i];
        if (!texts[i].text.data && texts[i].text.size)
            return abp_result_refuse(result, "an input is NULL");
    }
    if (!host && !verifier->settings.host.root)
        return abp_result_refuse(
            result, "there is no host file: give one, or call abp_verifier_load_host()");
    return abp_result_finish(result, run_import(verifier, tools, texts, result), &verifier->pass);
}

abp_status abp_reconcile(abp_verifier *verifier, const void *blueprint, size_t blueprint_size,
                         const void *deployment, size_t deployment_size, const void *host,
                         size_t host_size, abp_result *result)
{
    return reconcile(verifier, NULL, blueprint, blueprint_size, deployment, deployment_size, host,
                     host_size, result);
}

abp_status abp_reconcile_tools(abp_verifier *verifier, const abp_tools *tools,
                               const void *blueprint, size_t blueprint_size, const void *deployment,
                               size_t deployment_size, const void *host, size_t host_size,
                               abp_result *result)
{
    if (!tools)
        return abp_result_refuse(result, "there are no tools");
    return reconcile(verifier, tools, blueprint, blueprint_size, deployment, deployment_size, host,
                     host_size, result);
}

const char *abp_result_evidence(const abp_result *result, const char *pointer, size_t *size)
{
    return abp_json_source_at(result ? result->found.import : NULL, pointer, size);
}
