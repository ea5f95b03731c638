#include "result/evidence.h"

#include "base/timestamp.h"

const char *const abp_host_facts[ABP_HOST_FACT_COUNT] = {
    "tenancy",          "live_policy",
    "authority",        "effect_ownership",
    "execution",        "billing",
    "evaluation_truth", "signature_created_at",
    "lifecycle_state",  "signature_time_validity",
};

/* Neither an id nor a digest has a character that JSON escapes. */
static const char *make_card(abp_arena *arena, abp_span id, const abp_digest *digest)
{
    const abp_span parts[] = {ABP_SPAN_INIT("{\"" ABP_M_BLUEPRINT_ID "\":\""), id,
                              ABP_SPAN_INIT("\",\"" ABP_M_CONTENT_DIGEST "\":\""),
                              abp_digest_span(digest), ABP_SPAN_INIT("\"}\0")};
    size_t size = 0;
    for (size_t i = 0; i < ABP_COUNT(parts); i++)
        size += parts[i].size;
    char *card = abp_arena_alloc(arena, size);
    for (size_t i = 0, at = 0; card && i < ABP_COUNT(parts); at += parts[i++].size)
        memcpy(card + at, parts[i].data, parts[i].size);
    return card;
}

void abp_evidence_set_identity(abp_evidence *evidence, abp_arena *arena, const abp_sealed *sealed)
{
    bool is_blueprint = sealed->kind == &abp_blueprint;
    const abp_json *root = sealed->document.root;
    const abp_json *release = is_blueprint ? root : abp_json_get(root, ABP_M_BLUEPRINT_RELEASE);
    abp_span id = abp_json_text(abp_json_get(release, ABP_M_BLUEPRINT_ID));
    evidence->kind = is_blueprint ? ABP_BLUEPRINT : ABP_DEPLOYMENT;
    evidence->digest = sealed->digest;
    evidence->blueprint_id = abp_arena_copy(arena, id).data;
    evidence->release_number = abp_json_integer(abp_json_get(release, ABP_M_RELEASE_NUMBER));
    if (is_blueprint)
        evidence->card = make_card(arena, id, &sealed->digest);
    else
        abp_evidence_set_state(evidence, arena, sealed);
}

void abp_evidence_set_state(abp_evidence *evidence, abp_arena *arena, const abp_sealed *deployment)
{
    evidence->lifecycle_state =
        abp_arena_copy(arena, abp_json_text(abp_lifecycle_state(deployment))).data;
}

void abp_evidence_set_signers(abp_evidence *evidence, abp_arena *arena, const abp_signer *signers,
                              size_t count)
{
    evidence->signers = count ? abp_arena_alloc(arena, count * sizeof *signers) : NULL;
    evidence->signer_count = evidence->signers ? count : 0;
    for (size_t i = 0; i < evidence->signer_count; i++) {
        evidence->signers[i] = signers[i];
        evidence->signers[i].id = abp_arena_copy(arena, signers[i].id);
    }
}

bool abp_signers_all_count(const abp_signer *signers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!signers[i].verified)
            return false;
    return count > 0;
}

const char *abp_lapse_phrase(abp_arena *arena, const abp_signer *signer)
{
    if (signer->lapse == ABP_KEY_REVOKED)
        return "is revoked";
    return abp_format(arena,
                      signer->lapse == ABP_KEY_EARLY ? "is not valid before %s" : "expired at %s",
                      abp_timestamp_text(arena, signer->lapse_time));
}

abp_evidence abp_evidence_copy(abp_arena *arena, const abp_evidence *evidence)
{
    abp_evidence copy = *evidence;
    const char **texts[] = {&copy.blueprint_id, &copy.lifecycle_state, &copy.card};
    for (size_t i = 0; i < ABP_COUNT(texts); i++)
        if (*texts[i])
            *texts[i] = abp_arena_copy(arena, abp_span_of(*texts[i])).data;
    abp_evidence_set_signers(&copy, arena, evidence->signers, evidence->signer_count);
    return copy;
}

void abp_evidence_add_gap(abp_evidence *evidence, const char *name)
{
    if (evidence->gap_count < ABP_MAX_GAPS)
        evidence->gaps[evidence->gap_count++] = name;
}

const char *abp_evidence_gap(const abp_evidence *evidence, size_t index)
{
    if (index < ABP_HOST_FACT_COUNT)
        return abp_host_facts[index];
    index -= ABP_HOST_FACT_COUNT;
    if (index < evidence->gap_count)
        return evidence->gaps[index];
    bool lacks_source = evidence->has_source && !evidence->source_matched;
    return lacks_source && index == evidence->gap_count ? abp_stage_name(ABP_STAGE_SOURCE) : NULL;
}
