#include "result/result.h"

#include "abp/check.h"
#include "abp/report.h"
#include "crypto/ed25519.h"
#include "json/write.h"

abp_result *abp_result_new(const abp_allocator *allocator)
{
    abp_result *result = abp_handle_new(allocator, sizeof *result);
    if (!result)
        return NULL;
    abp_arena_init(&result->carried, allocator);
    abp_result_clear(result);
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
    result->found = (abp_outcome){.status = ABP_BAD_ARGUMENT, .findings.arena = &result->arena};
}

void abp_result_add(abp_result *result, const abp_finding *finding)
{
    abp_finding copy = abp_finding_copy(&result->arena, finding);
    abp_buffer_add(&result->found.findings, &copy, sizeof copy);
    if (copy.severity > ABP_WARNING && !result->found.cause.message)
        result->found.cause = copy;
}

abp_status abp_add_error(abp_pass *pass, const char *reason, abp_finding finding,
                         abp_result *result)
{
    finding.severity = ABP_ERROR;
    finding.rule = "error";
    finding.message = finding.message ? finding.message : reason;
    pass->denial.reason = reason;
    abp_result_add(result, &finding);
    return ABP_BAD_ARGUMENT;
}

void abp_result_set_output(abp_result *result, const abp_arena *arena, abp_span bytes)
{
    result->arena.exhausted |= arena->exhausted;
    if (!result->arena.exhausted)
        result->found.output = abp_arena_copy(&result->arena, bytes);
}

void abp_result_keep_output(abp_result *result, abp_buffer *text)
{
    const char *kept = abp_buffer_text(text);
    result->found.output = (abp_span){kept, text->size};
}

const char *abp_result_carry(abp_result *result, abp_span text)
{
    abp_arena_reset(&result->carried);
    const char *copy = abp_arena_copy(&result->carried, text).data;
    result->arena.exhausted |= !copy;
    return copy;
}

static void set_denial(abp_result *result, const abp_denial *denial)
{
    abp_buffer subject = {.arena = &result->arena};
    abp_put_subject(&subject, denial);
    result->found.subject = abp_buffer_text(&subject);
    result->found.code = denial->code;
    result->found.stage = denial->stage;
    result->found.offset = denial->offset;
    result->found.evidence.signer_count = 0;
}

#define CHECK_OPENSSL                                                                              \
    "`openssl list -providers` should show one that has Ed25519; check OPENSSL_CONF"

static const char *advise_on_crypto(void)
{
    return abp_ed25519_sodium_uses_cofactor()
               ? "this libsodium verifies with the cofactor, so it may have accepted a signature "
                 "that OpenSSL rejects; use a released libsodium. Otherwise, " CHECK_OPENSSL
               : CHECK_OPENSSL;
}

/* It needs no memory, unless other findings are there already. */
static void set_failure(abp_result *result, abp_status status, const char *message)
{
    abp_outcome *found = &result->found;
    found->message = message;
    if (found->cause.message)
        return;
    found->cause = (abp_finding){status == ABP_INVALID ? ABP_DENIAL : ABP_ERROR,
                                 status == ABP_INVALID ? abp_code_name(found->code) : "error",
                                 .message = message};
    if (status == ABP_CRYPTO_FAILURE)
        found->cause.help = advise_on_crypto();
    if (found->findings.size)
        abp_buffer_add(&found->findings, &found->cause, sizeof found->cause);
}

abp_status abp_result_finish(abp_result *result, abp_status status, const abp_pass *pass)
{
    if (status == ABP_INVALID)
        set_denial(result, &pass->denial);
    if (status == ABP_INVALID || status == ABP_UNMET || status == ABP_BAD_ARGUMENT)
        set_failure(result, status, pass->denial.reason);
    if (result->arena.exhausted || pass->arena->exhausted)
        status = ABP_NO_MEMORY;
    if (status == ABP_NO_MEMORY || status == ABP_CRYPTO_FAILURE) {
        abp_result_clear(result);
        set_failure(result, status, abp_status_text(status));
    }
    return result->found.status = status;
}

abp_status abp_result_refuse(abp_result *result, const char *reason)
{
    if (result) {
        abp_result_clear(result);
        set_failure(result, ABP_BAD_ARGUMENT, reason);
    }
    return ABP_BAD_ARGUMENT;
}

void abp_result_begin(abp_result *result, abp_arena *work, abp_pass *pass)
{
    abp_result_clear(result);
    abp_arena_init(work, &result->arena.allocator);
    abp_pass_init(pass, work);
}

abp_status abp_result_end(abp_result *result, abp_status status, const abp_pass *pass)
{
    status = abp_result_finish(result, status, pass);
    abp_arena_free(pass->arena);
    return status;
}

abp_status abp_result_set_error(abp_result *result, const char *message)
{
    if (!result || !message)
        return abp_result_refuse(result, "the message is NULL");
    abp_pass pass;
    abp_result_clear(result);
    abp_pass_init(&pass, &result->arena);
    pass.denial.reason = abp_format(&result->arena, "%s", message);
    return abp_result_finish(result, ABP_BAD_ARGUMENT, &pass);
}

/* ---- Reading ---- */

static const abp_outcome *outcome(const abp_result *result)
{
    static const abp_outcome none = {.status = ABP_BAD_ARGUMENT};
    return result ? &result->found : &none;
}

static const abp_evidence *evidence(const abp_result *result)
{
    return &outcome(result)->evidence;
}

static const abp_signer *signer_at(const abp_result *result, size_t index)
{
    return index < evidence(result)->signer_count ? &evidence(result)->signers[index] : NULL;
}

abp_status abp_result_status(const abp_result *result)
{
    return outcome(result)->status;
}

const abp_finding *abp_result_finding(const abp_result *result, size_t index)
{
    const abp_outcome *found = outcome(result);
    const abp_finding *all = (const void *)found->findings.data;
    if (!all)
        return index == 0 && found->cause.message ? &found->cause : NULL;
    return index < found->findings.size / sizeof *all ? &all[index] : NULL;
}

const char *abp_result_output(const abp_result *result, size_t *size)
{
    if (size)
        *size = outcome(result)->output.size;
    return outcome(result)->output.data;
}

const char *abp_result_input(const abp_result *result)
{
    return outcome(result)->cause.input;
}

const char *abp_result_digest(const abp_result *result)
{
    return evidence(result)->digest.text[0] ? evidence(result)->digest.text : NULL;
}

const char *abp_result_blueprint_id(const abp_result *result)
{
    return evidence(result)->blueprint_id;
}

unsigned long long abp_result_release_number(const abp_result *result)
{
    return (unsigned long long)evidence(result)->release_number;
}

const char *abp_result_lifecycle_state(const abp_result *result)
{
    return evidence(result)->lifecycle_state;
}

const char *abp_result_approval(const abp_result *result)
{
    return outcome(result)->checked.approval;
}

const char *abp_result_authority(const abp_result *result)
{
    return outcome(result)->checked.authority;
}

const char *abp_result_card(const abp_result *result)
{
    return abp_result_status(result) == ABP_OK ? evidence(result)->card : NULL;
}

size_t abp_result_signer_count(const abp_result *result)
{
    return evidence(result)->signer_count;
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
    bool is_verified = abp_result_status(result) == ABP_OK && abp_result_digest(result);
    return is_verified ? abp_evidence_gap(evidence(result), index) : NULL;
}

const char *abp_result_message(const abp_result *result)
{
    return outcome(result)->message;
}

const char *abp_result_code(const abp_result *result)
{
    return abp_code_name(outcome(result)->code);
}

const char *abp_result_stage(const abp_result *result)
{
    return outcome(result)->code != ABP_NO_CODE ? abp_stage_name(result->found.stage) : NULL;
}

const char *abp_result_subject(const abp_result *result)
{
    return outcome(result)->subject;
}

size_t abp_result_offset(const abp_result *result)
{
    return outcome(result)->offset;
}
