#include "verify/result.h"

#include "artifact/extensions.h"
#include "json/write.h"

const char *const abp_host_facts[ABP_HOST_FACT_COUNT] = {
    "tenancy",          "live_policy",
    "authority",        "effect_ownership",
    "execution",        "billing",
    "evaluation_truth", "signature_created_at",
    "lifecycle_state",  "signature_time_validity",
};

abp_result *abp_result_new(const abp_allocator *allocator)
{
    abp_result *result = abp_handle_new(allocator, sizeof *result);
    if (result)
        abp_arena_init(&result->carried, allocator);
    return result;
}

void abp_result_free(abp_result *result)
{
    if (result)
        abp_arena_free(&result->carried);
    abp_handle_free(result);
}

/* ---- Filling ---- */

void abp_result_clear(abp_result *result)
{
    abp_arena_reset(&result->arena);
    result->found = (struct abp_findings){0};
}

/* Neither an id nor a digest has a character that JSON escapes. */
static const char *make_card(abp_arena *arena, abp_span id, const abp_digest *digest)
{
    abp_buffer card = {.arena = arena};
    abp_buffer_add_text(&card, "{\"" ABP_M_BLUEPRINT_ID "\":\"");
    abp_buffer_add_span(&card, id);
    abp_buffer_add_text(&card, "\",\"" ABP_M_CONTENT_DIGEST "\":\"");
    abp_buffer_add_span(&card, abp_digest_span(digest));
    abp_buffer_add_text(&card, "\"}");
    return abp_buffer_text(&card);
}

void abp_result_set_identity(abp_result *result, const abp_sealed *sealed)
{
    bool is_blueprint = sealed->kind == &abp_blueprint;
    const abp_json *root = sealed->document.root;
    const abp_json *release = is_blueprint ? root : abp_json_get(root, ABP_M_BLUEPRINT_RELEASE);
    abp_span id = abp_json_text(abp_json_get(release, ABP_M_BLUEPRINT_ID));
    result->found.digest = sealed->digest;
    result->found.blueprint_id = abp_arena_copy(&result->arena, id).data;
    result->found.release_number = abp_json_integer(abp_json_get(release, ABP_M_RELEASE_NUMBER));
    if (is_blueprint)
        result->found.card = make_card(&result->arena, id, &sealed->digest);
    else
        abp_result_set_state(result, sealed);
}

void abp_result_set_state(abp_result *result, const abp_sealed *deployment)
{
    abp_span state = abp_json_text(abp_lifecycle_state(deployment));
    result->found.lifecycle_state = abp_arena_copy(&result->arena, state).data;
}

/* The entries are `count` values that follow one another. */
static abp_signer *set_signers(abp_result *result, const abp_json *entry, size_t count)
{
    struct abp_findings *found = &result->found;
    found->signers = abp_arena_array(&result->arena, count, sizeof *found->signers);
    for (; found->signers && found->signer_count < count; entry = abp_json_next(entry)) {
        abp_signer *signer = &found->signers[found->signer_count++];
        signer->id = abp_arena_copy(&result->arena, abp_signature_attribute(entry, ABP_M_KEY_ID));
        signer->names_other_digest = abp_signature_is_stale(entry, &found->digest);
    }
    return found->signers;
}

abp_signer *abp_result_set_signers(abp_result *result, const abp_json *signatures)
{
    return set_signers(result, abp_json_first(signatures), abp_json_count(signatures));
}

abp_signer *abp_result_set_signer(abp_result *result, const abp_json *entry)
{
    return set_signers(result, entry, 1);
}

const char *abp_result_carry(abp_result *result, abp_span text)
{
    abp_arena_reset(&result->carried);
    const char *copy = abp_arena_copy(&result->carried, text).data;
    result->arena.exhausted |= !copy;
    return copy;
}

void abp_result_add_gap(abp_result *result, const char *name)
{
    if (result->found.gap_count < ABP_MAX_GAPS)
        result->found.gaps[result->found.gap_count++] = name;
}

void abp_result_add_source_gap(abp_result *result, const abp_sealed *sealed)
{
    if (sealed->kind == &abp_blueprint && abp_source_seal(sealed->document.root))
        abp_result_add_gap(result, abp_stage_name(ABP_STAGE_SOURCE));
}

void abp_result_close_source_gap(abp_result *result)
{
    struct abp_findings *found = &result->found;
    if (found->gap_count && found->gaps[found->gap_count - 1] == abp_stage_name(ABP_STAGE_SOURCE))
        found->gap_count--;
}

static void set_denial(abp_result *result, const abp_denial *denial)
{
    abp_buffer subject = {.arena = &result->arena};
    abp_put_subject(&subject, denial);
    result->found.subject = abp_buffer_text(&subject);
    result->found.code = denial->code;
    result->found.stage = denial->stage;
    result->found.offset = denial->offset;
    result->found.signer_count = 0;
}

abp_status abp_result_finish(abp_result *result, abp_status status, const abp_pass *pass)
{
    if (status == ABP_INVALID)
        set_denial(result, &pass->denial);
    if (result->arena.exhausted)
        status = ABP_NO_MEMORY;
    if (status == ABP_NO_MEMORY || status == ABP_CRYPTO_FAILURE) {
        abp_result_clear(result);
        result->found.message = abp_status_text(status);
    } else if (status != ABP_OK) {
        result->found.message = pass->denial.reason;
    }
    result->found.valid = status == ABP_OK;
    return status;
}

/* ---- Reading ---- */

static const struct abp_findings *findings(const abp_result *result)
{
    static const struct abp_findings none;
    return result ? &result->found : &none;
}

static const abp_signer *signer_at(const abp_result *result, size_t index)
{
    return index < findings(result)->signer_count ? &result->found.signers[index] : NULL;
}

const char *abp_result_digest(const abp_result *result)
{
    return findings(result)->digest.text[0] ? result->found.digest.text : NULL;
}

const char *abp_result_blueprint_id(const abp_result *result)
{
    return findings(result)->blueprint_id;
}

unsigned long long abp_result_release_number(const abp_result *result)
{
    return (unsigned long long)findings(result)->release_number;
}

const char *abp_result_lifecycle_state(const abp_result *result)
{
    return findings(result)->lifecycle_state;
}

const char *abp_result_card(const abp_result *result)
{
    return findings(result)->valid ? result->found.card : NULL;
}

size_t abp_result_signer_count(const abp_result *result)
{
    return findings(result)->signer_count;
}

const char *abp_result_signer_id(const abp_result *result, size_t index, size_t *size)
{
    const abp_signer *signer = signer_at(result, index);
    if (size)
        *size = signer ? signer->id.size : 0;
    return signer ? signer->id.data : NULL;
}

const unsigned char *abp_result_signer_key(const abp_result *result, size_t index)
{
    const abp_signer *signer = signer_at(result, index);
    return signer && signer->verified ? signer->key : NULL;
}

const char *abp_result_not_verified(const abp_result *result, size_t index)
{
    const struct abp_findings *found = findings(result);
    if (!found->valid || index >= ABP_HOST_FACT_COUNT + found->gap_count)
        return NULL;
    return index < ABP_HOST_FACT_COUNT ? abp_host_facts[index]
                                       : found->gaps[index - ABP_HOST_FACT_COUNT];
}

const char *abp_result_message(const abp_result *result)
{
    return findings(result)->message;
}

const char *abp_result_code(const abp_result *result)
{
    return abp_code_name(findings(result)->code);
}

const char *abp_result_stage(const abp_result *result)
{
    return findings(result)->code != ABP_NO_CODE ? abp_stage_name(result->found.stage) : NULL;
}

const char *abp_result_subject(const abp_result *result)
{
    return findings(result)->subject;
}

size_t abp_result_offset(const abp_result *result)
{
    return findings(result)->offset;
}
