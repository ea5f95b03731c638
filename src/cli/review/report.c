/* An outcome as JSON. A registry's worth of these is written, so they go straight to a buffer. */
#include "cli/review/outcome.h"

#include "base/base64url.h"
#include "json/write.h"

/* Writes JSON that may hold text from the input, escaped so that it is safe on a terminal too. */
static void put_untrusted(abp_buffer *out, abp_span json)
{
    abp_put_raw(out, abp_span_of(cli_safe(out->arena, json)));
}

static void put_untrusted_text(abp_buffer *out, abp_span text)
{
    if (abp_utf8_valid_size(text) < text.size)
        text = abp_span_of(cli_safe(out->arena, text));
    abp_buffer json = {.arena = out->arena};
    abp_put_string(&json, text);
    put_untrusted(out, abp_buffer_span(&json));
}

static void put_message(abp_buffer *out, const cli_message *problem)
{
    const char *text = problem->help
                           ? abp_format(out->arena, "%s; %s", problem->text, problem->help)
                           : problem->text;
    put_untrusted_text(abp_put_name(out, "message"), abp_span_of(text));
}

static void put_denial(abp_buffer *out, const review_outcome *outcome)
{
    const abp_result *result = outcome->result;
    abp_put_open(abp_put_name(out, "denial"), '{');
    abp_put_text(abp_put_name(out, "stage"), abp_result_stage(result));
    abp_put_text(abp_put_name(out, "code"), abp_result_code(result));
    put_untrusted(abp_put_name(out, "subject"), abp_span_of(abp_result_subject(result)));
    abp_put_integer(abp_put_name(out, "offset"), (int64_t)abp_result_offset(result));
    put_message(out, &outcome->problem);
    abp_put_close(out, '}');
}

static void put_signatures(abp_buffer *out, const abp_result *result)
{
    abp_put_open(abp_put_name(out, "signatures"), '[');
    for (size_t i = 0; i < result->found.signer_count; i++) {
        const abp_signer *signer = &result->found.signers[i];
        abp_put_open(out, '{');
        put_untrusted_text(abp_put_name(out, "key_id"), signer->id);
        abp_put_text(abp_put_name(out, "status"), signer->verified ? "verified" : "not_checked");
        if (signer->verified) {
            char key[ABP_BASE64URL_SIZE(ABP_KEY_SIZE)];
            abp_base64url_encode(signer->key, sizeof signer->key, key);
            abp_put_string(abp_put_name(out, "key"), (abp_span){key, sizeof key});
        }
        abp_put_close(out, '}');
    }
    abp_put_close(out, ']');
}

static void put_identity(abp_buffer *out, const review_outcome *outcome)
{
    const abp_result *result = outcome->result;
    abp_put_text(abp_put_name(out, "kind"), review_kind_name(outcome->kind));
    if (abp_result_blueprint_id(result)) {
        abp_put_text(abp_put_name(out, "blueprint_id"), abp_result_blueprint_id(result));
        abp_put_integer(abp_put_name(out, "release_number"), result->found.release_number);
    }
    abp_put_text(abp_put_name(out, "content_digest"), abp_result_digest(result));
    if (abp_result_lifecycle_state(result))
        abp_put_text(abp_put_name(out, "lifecycle_state"), abp_result_lifecycle_state(result));
}

static void put_gaps(abp_buffer *out, const abp_result *result)
{
    abp_put_open(abp_put_name(out, "not_verified"), '[');
    const char *gap;
    for (size_t i = 0; (gap = abp_result_not_verified(result, i)) != NULL; i++)
        abp_put_text(out, gap);
    abp_put_close(out, ']');
}

void review_add_report(abp_buffer *out, const review_outcome *outcome)
{
    review_verdict verdict = outcome->verdict;
    abp_put_open(out, '{');
    put_untrusted_text(abp_put_name(out, "input"), abp_span_of(outcome->input));
    if (outcome->line)
        abp_put_integer(abp_put_name(out, "line"), (int64_t)outcome->line);
    abp_put_text(abp_put_name(out, "verdict"), review_verdict_names[verdict]);
    if (abp_result_digest(outcome->result))
        put_identity(out, outcome);
    if (outcome->result && (verdict == REVIEW_VALID || verdict == REVIEW_UNMET))
        put_signatures(out, outcome->result);
    if (verdict == REVIEW_VALID)
        put_gaps(out, outcome->result);
    else if (verdict == REVIEW_INVALID && outcome->result)
        put_denial(out, outcome);
    else
        put_message(out, &outcome->problem);
    abp_put_close(out, '}');
    abp_buffer_add_char(out, '\n');
}
