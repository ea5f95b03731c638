/* The public calls of abp/federation.h that take a verifier. */
#include "abp/federation.h"

#include "carrier/carrier.h"
#include "federation/receipt.h"
#include "keys/list.h"
#include "verify/envelope.h"
#include "verify/setting.h"
#include "json/edit.h"
#include "json/write.h"

/* ---- What a receiver expects ---- */

static const char *const parties[ABP_PARTY_COUNT + 1] = {ABP_M_ISSUER, ABP_M_SUBJECT,
                                                         ABP_M_AUDIENCE};

abp_status abp_verifier_expect_party(abp_verifier *verifier, const char *role, const char *id)
{
    int party = role ? abp_span_find(abp_span_of(role), parties) : -1;
    if (!verifier || party < 0)
        return abp_setting_end(verifier, "a receipt names an issuer, a subject and an audience");
    if (id && (strlen(id) >= ABP_IDENTIFIER_SIZE ||
               !abp_rule_admits(ABP_RULE_IDENTIFIER, abp_span_of(id))))
        return abp_setting_end(verifier, "an identifier has lower-case letters, digits, . _ and -");
    memcpy(verifier->settings.parties[party], id ? id : "", id ? strlen(id) + 1 : 1);
    return abp_setting_end(verifier, NULL);
}

/* The caller's context, with the verifier's parties laid over it. NULL with the pass stopped. */
static const abp_json *read_context(abp_verifier *verifier, abp_span text)
{
    abp_pass *pass = &verifier->pass;
    abp_document document;
    if (!abp_json_parse_typed(pass, text, &abp_protocol_limits, &document) ||
        !abp_context_check(pass, document.root))
        return NULL;
    const abp_json *context = document.root;
    for (size_t i = 0; i < ABP_PARTY_COUNT; i++) {
        abp_span id = abp_span_of(verifier->settings.parties[i]);
        if (id.size)
            context = abp_json_set(pass->arena, context, context, abp_span_of(parties[i]),
                                   abp_json_quote(pass->arena, id));
    }
    return context;
}

static bool check_keys(abp_verifier *verifier, const abp_json *context, abp_result *result)
{
    const abp_json *sets = abp_json_given(context, ABP_M_ISSUER_KEY_SETS);
    bool has_own = verifier->settings.ring.keys.size > 0;
    if (has_own && sets)
        abp_result_add(result,
                       &(abp_finding){ABP_WARNING, .input = "context",
                                      .pointer = "/" ABP_M_ISSUER_KEY_SETS,
                                      .message = ABP_M_ISSUER_KEY_SETS
                                      " takes the place of all other keys, so those are unused"});
    if (has_own || abp_json_count(abp_json_get(context, ABP_M_KEYS)) || abp_json_count(sets))
        return true;
    abp_add_error(&verifier->pass, "a receipt cannot be verified without its issuer's public key",
                  (abp_finding){.help = "supply it to the verifier, or in the context",
                                .remedy = ABP_TO_ADD_KEY},
                  result);
    return false;
}

/* ---- Receipts ---- */

static const char *make_record(abp_arena *arena, const abp_json *root, const char *commitment)
{
    abp_buffer out = {.arena = arena};
    abp_put_open(&out, '{');
    abp_put_text(abp_put_name(&out, ABP_M_COMMITMENT), commitment);
    abp_put_value(abp_put_name(&out, ABP_M_TASK_IDENTITY), abp_json_get(root, ABP_M_TASK_IDENTITY));
    abp_put_value(abp_put_name(&out, ABP_M_TERMINAL_STATE),
                  abp_json_get(root, ABP_M_TERMINAL_STATE));
    abp_put_close(&out, '}');
    return abp_buffer_text(&out);
}

static const char *describe(abp_arena *arena, const abp_json *root, const char *commitment)
{
    static const char *const shown[] = {ABP_M_TASK_IDENTITY, ABP_M_TERMINAL_STATE, ABP_M_ISSUER,
                                        ABP_M_SUBJECT, ABP_M_AUDIENCE};
    abp_buffer out = {.arena = arena};
    abp_buffer_add_text(&out, "receipt:\n");
    for (size_t i = 0; i < ABP_COUNT(shown); i++)
        abp_buffer_printf(&out, "  %-15s %s\n", shown[i],
                          abp_safe(arena, abp_json_text(abp_json_get(root, shown[i]))));
    const abp_json *digest =
        abp_json_get(abp_json_get(root, ABP_M_EVIDENCE_RECEIPT), ABP_M_RESULT_DIGEST);
    abp_buffer_printf(&out, "  %-15s %s\n", ABP_M_RESULT_DIGEST,
                      abp_safe(arena, abp_json_text(digest)));
    abp_buffer_printf(&out, "  %-15s %s\n", ABP_M_COMMITMENT, commitment);
    return abp_buffer_text(&out);
}

static abp_status verify_receipt(abp_verifier *verifier, abp_inspection *in,
                                 const abp_json *context, abp_result *result)
{
    abp_pass *pass = &verifier->pass;
    const abp_settings *settings = &verifier->settings;
    const abp_json *root = abp_text_decode(pass, &settings->limits, &in->source)
                               ? abp_open_envelope(verifier, in, result)
                               : NULL;
    if (!root)
        return abp_pass_status(pass, false);
    if (!check_keys(verifier, context, result))
        return ABP_BAD_ARGUMENT;
    abp_key_ring pool = abp_key_ring_new(pass->arena);
    if (!abp_json_given(context, ABP_M_ISSUER_KEY_SETS))
        abp_key_ring_merge(&pool, &settings->ring);
    abp_add_listed_keys(abp_receipt_key_list(root, context), &pool);
    abp_keys keys = abp_keys_in(&pool, settings->engine);
    const abp_key *key = abp_receipt_check(pass, root, context, &keys);
    if (!key)
        return abp_pass_status(pass, false);
    abp_record_envelope(verifier, result, root, key, context);
    abp_claim claim = {root, &in->source, .is_keyed = true, .explains = true};
    abp_status status = abp_judge(pass, &settings->demands, &claim, result);
    if (status == ABP_OK) {
        abp_digest commitment = abp_terminal_commitment(root);
        result->found.receipt = make_record(&result->arena, root, commitment.text);
        result->found.details = describe(&result->arena, root, commitment.text);
    }
    return status;
}

abp_status abp_verify_receipt(abp_verifier *verifier, const void *envelope, size_t envelope_size,
                              const void *context, size_t context_size, abp_result *result)
{
    abp_inspection in;
    if (!abp_inspection_begin(verifier, ABP_ENVELOPE, (abp_span){envelope, envelope_size}, result,
                              &in))
        return ABP_BAD_ARGUMENT;
    if (!context && context_size)
        return abp_result_refuse(result, "the context is NULL");
    abp_pass *pass = &verifier->pass;
    abp_text typed = {context ? (abp_span){context, context_size} : abp_span_of("{}"),
                      ABP_SETTING_TEXT, .input = "context"};
    const abp_json *expected = read_context(verifier, typed.text);
    if (!expected)
        return abp_result_finish(result, abp_refuse_setting(result, pass, &typed, "context"), pass);
    return abp_inspection_end(verifier, &in, verify_receipt(verifier, &in, expected, result),
                              result);
}

const char *abp_result_receipt(const abp_result *result)
{
    return result ? result->found.receipt : NULL;
}

/* ---- Carriers ---- */

abp_status abp_envelope_from_task(abp_verifier *verifier, abp_transport transport, const void *task,
                                  size_t size, abp_result *result)
{
    abp_inspection in;
    if (!abp_inspection_begin(verifier, ABP_ENVELOPE, (abp_span){task, size}, result, &in))
        return ABP_BAD_ARGUMENT;
    if (!abp_is_transport(transport))
        return abp_result_refuse(result, "there is no such transport");
    in.source.encoding = transport == ABP_MCP ? ABP_IN_MCP_TASK : ABP_IN_A2A_TASK;
    abp_status status = abp_inspect(verifier, &in, result);
    if (in.source.is_derived)
        result->found.envelope = abp_result_carry(result, in.source.text);
    return abp_inspection_end(verifier, &in, status, result);
}

const char *abp_result_envelope(const abp_result *result)
{
    return result ? result->found.envelope : NULL;
}

abp_status abp_envelope_to_task(abp_verifier *verifier, abp_transport transport,
                                const void *envelope, size_t size, abp_result *result)
{
    abp_inspection in;
    if (!abp_inspection_begin(verifier, ABP_ENVELOPE, (abp_span){envelope, size}, result, &in))
        return ABP_BAD_ARGUMENT;
    if (!abp_is_transport(transport))
        return abp_result_refuse(result, "there is no such transport");
    abp_pass *pass = &verifier->pass;
    abp_span task = ABP_NO_SPAN;
    abp_status status = abp_inspect(verifier, &in, result);
    if (status == ABP_OK)
        status = abp_pass_status(pass,
                                 abp_carrier_pack(pass, transport, in.sealed.document.root, &task));
    if (status == ABP_OK)
        result->found.task = abp_result_carry(result, task);
    return abp_inspection_end(verifier, &in, status, result);
}

const char *abp_result_task(const abp_result *result)
{
    return result ? result->found.task : NULL;
}
