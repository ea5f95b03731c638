/* The public calls of abp/federation.h that take a verifier. */
#include "abp/federation.h"

#include "base/utf8.h"
#include "federation/carrier.h"
#include "federation/receipt.h"
#include "keys/list.h"
#include "verify/envelope.h"
#include "verify/verify.h"
#include "json/write.h"

/* ---- Receipts ---- */

static abp_status refuse_context(abp_pass *pass, abp_span text, abp_result *result)
{
    abp_status status = abp_pass_status(pass, false);
    abp_place place = abp_place_of(text, pass->denial.offset);
    pass->denial.reason = abp_format(&result->arena, "context, line %zu, column %zu: %s",
                                     place.line, place.column, pass->denial.reason);
    return abp_result_finish(result, status == ABP_INVALID ? ABP_BAD_ARGUMENT : status, pass);
}

static const char *make_record(abp_arena *arena, const abp_json *root)
{
    abp_digest commitment = abp_terminal_commitment(root);
    abp_buffer out = {.arena = arena};
    abp_put_open(&out, '{');
    abp_put_text(abp_put_name(&out, ABP_M_COMMITMENT), commitment.text);
    abp_put_value(abp_put_name(&out, ABP_M_TASK_IDENTITY), abp_json_get(root, ABP_M_TASK_IDENTITY));
    abp_put_value(abp_put_name(&out, ABP_M_TERMINAL_STATE),
                  abp_json_get(root, ABP_M_TERMINAL_STATE));
    abp_put_close(&out, '}');
    return abp_buffer_text(&out);
}

static bool verify_receipt(abp_verifier *verifier, abp_span text, const abp_json *context,
                           abp_result *result)
{
    const abp_json *root = abp_open_envelope(verifier, text, result);
    if (!root)
        return false;
    abp_key_ring pool = abp_key_ring_new(&verifier->work);
    if (!abp_context_member(context, ABP_M_ISSUER_KEY_SETS))
        abp_key_ring_merge(&pool, &verifier->ring);
    abp_add_listed_keys(abp_receipt_key_list(root, context), &pool);
    abp_keys keys = abp_keys_in(&pool, verifier->engine);
    const abp_key *key = abp_receipt_check(&verifier->pass, root, context, &keys);
    if (!key)
        return false;
    abp_record_envelope(result, root, key, context);
    result->found.receipt = make_record(&result->arena, root);
    return true;
}

abp_status abp_verify_receipt(abp_verifier *verifier, const void *envelope, size_t envelope_size,
                              const void *context, size_t context_size, abp_result *result)
{
    abp_span text = {envelope, envelope_size};
    if (!abp_verify_begin(verifier, ABP_ENVELOPE, text, result))
        return ABP_BAD_ARGUMENT;
    if (!context && context_size)
        return abp_verifier_refuse(verifier, result, "the context is NULL");
    abp_pass *pass = &verifier->pass;
    abp_span context_text = {context, context_size};
    abp_document document = {.root = NULL};
    if (context && !(abp_json_parse_typed(pass, context_text, &abp_protocol_limits, &document) &&
                     abp_context_check(pass, document.root)))
        return refuse_context(pass, context_text, result);
    const abp_json *expected = document.root;
    if (!verifier->ring.keys.size && !abp_json_count(abp_json_get(expected, ABP_M_KEYS)) &&
        !abp_json_count(abp_json_get(expected, ABP_M_ISSUER_KEY_SETS)))
        return abp_verifier_refuse(verifier, result,
                                   "a receipt cannot be verified without its issuer's public key");
    bool passed = verify_receipt(verifier, text, expected, result);
    return abp_result_finish(result, abp_pass_status(pass, passed), pass);
}

const char *abp_result_receipt(const abp_result *result)
{
    return result ? result->found.receipt : NULL;
}

/* ---- Carriers ---- */

static bool begin_carrier(abp_verifier *verifier, abp_transport transport, abp_span text,
                          abp_result *result)
{
    if (!abp_verify_begin(verifier, ABP_ENVELOPE, text, result))
        return false;
    if (!abp_is_transport(transport))
        abp_verifier_refuse(verifier, result, "there is no such transport");
    return abp_is_transport(transport);
}

abp_status abp_envelope_from_task(abp_verifier *verifier, abp_transport transport, const void *task,
                                  size_t size, abp_result *result)
{
    abp_span text = {task, size};
    if (!begin_carrier(verifier, transport, text, result))
        return ABP_BAD_ARGUMENT;
    abp_pass *pass = &verifier->pass;
    abp_document document;
    abp_span envelope;
    if (!abp_carrier_parse(pass, transport, text, &verifier->limits, &document) ||
        !abp_carrier_unpack(pass, transport, document.root, &envelope))
        return abp_result_finish(result, abp_pass_status(pass, false), pass);
    result->found.envelope = abp_result_carry(result, envelope);
    return abp_result_finish(result, abp_verify_text(verifier, ABP_ENVELOPE, envelope, result),
                             pass);
}

const char *abp_result_envelope(const abp_result *result)
{
    return result ? result->found.envelope : NULL;
}

abp_status abp_envelope_to_task(abp_verifier *verifier, abp_transport transport,
                                const void *envelope, size_t size, abp_result *result)
{
    abp_span text = {envelope, size};
    if (!begin_carrier(verifier, transport, text, result))
        return ABP_BAD_ARGUMENT;
    abp_pass *pass = &verifier->pass;
    abp_status status = abp_verify_text(verifier, ABP_ENVELOPE, text, result);
    if (status != ABP_OK)
        return abp_result_finish(result, status, pass);
    abp_span task;
    bool packed = abp_carrier_pack(pass, transport, verifier->sealed.document.root, &task);
    if (packed)
        result->found.task = abp_result_carry(result, task);
    return abp_result_finish(result, abp_pass_status(pass, packed), pass);
}

const char *abp_result_task(const abp_result *result)
{
    return result ? result->found.task : NULL;
}
