#include "testkit/conformance/federation_cases.h"

#include "carrier/carrier.h"
#include "federation/receipt.h"
#include "verify/envelope.h"

static bool decode_envelope(const surface_call *call)
{
    abp_span bytes;
    abp_limits limits;
    abp_document document;
    if (!surface_bytes(call, &bytes) || !surface_limits(call, &limits) ||
        !abp_envelope_decode(call->pass, bytes, &limits, &document))
        return false;
    surface_put_bytes(abp_put_name(call->out, "canonical"), bytes);
    return true;
}

static bool put_state(const surface_call *call, const char *state)
{
    abp_put_text(abp_put_name(call->out, "value"), state);
    return state != NULL;
}

static bool from_state(const surface_call *call, abp_transport transport, const abp_json *given)
{
    return put_state(call, abp_state_decode(call->pass, transport, given));
}

static bool to_state(const surface_call *call, abp_transport transport, const abp_json *given)
{
    return put_state(call, abp_state_encode(call->pass, transport, given));
}

static bool from_carrier(const surface_call *call, abp_transport transport, const abp_json *given)
{
    abp_span envelope;
    abp_document document;
    return abp_carrier_unpack(call->pass, transport, given, &envelope) &&
           abp_envelope_decode(call->pass, envelope, &abp_protocol_limits, &document) &&
           surface_affirm(call, "decoded");
}

/* In the contract's order of precedence. A member of another type is passed over. */
static const struct {
    const char *member;
    abp_json_type type;
    abp_transport transport;
    bool (*run)(const surface_call *call, abp_transport transport, const abp_json *given);
} codecs[] = {
    {"from_a2a_state", ABP_JSON_STRING, ABP_A2A, from_state},
    {"to_a2a_state", ABP_JSON_STRING, ABP_A2A, to_state},
    {"from_mcp_state", ABP_JSON_STRING, ABP_MCP, from_state},
    {"to_mcp_state", ABP_JSON_STRING, ABP_MCP, to_state},
    {"from_a2a_carrier", ABP_JSON_OBJECT, ABP_A2A, from_carrier},
    {"from_mcp_carrier", ABP_JSON_OBJECT, ABP_MCP, from_carrier},
};

bool surface_federation_decode(const surface_call *call)
{
    if (abp_json_is_true(abp_json_get(call->input, "non_binary")) ||
        abp_json_is(abp_json_get(call->input, "text"), ABP_JSON_STRING) ||
        abp_json_is(abp_json_get(call->input, "base64url"), ABP_JSON_STRING))
        return decode_envelope(call);
    for (size_t i = 0; i < ABP_COUNT(codecs); i++) {
        const abp_json *given = abp_json_get(call->input, codecs[i].member);
        if (abp_json_is(given, codecs[i].type))
            return codecs[i].run(call, codecs[i].transport, given);
    }
    return surface_deny_shape(call->pass);
}

static bool is_prior_receipt(const abp_json *prior)
{
    return abp_json_is(abp_json_get(prior, ABP_M_TASK_IDENTITY), ABP_JSON_STRING) &&
           abp_json_is(abp_json_get(prior, ABP_M_TERMINAL_STATE), ABP_JSON_STRING) &&
           abp_digest_fault(abp_json_text(abp_json_get(prior, ABP_M_COMMITMENT))) == ABP_NO_CODE;
}

/* The collections only. The pins, of whatever type, go on to the checks that read them. */
static bool check_context(abp_pass *pass, const abp_json *context)
{
    const abp_json *sets = abp_json_given(context, ABP_M_ISSUER_KEY_SETS);
    const abp_json *priors = abp_json_get(context, ABP_M_PRIOR_RECEIPTS);
    abp_keys keys;
    bool well_shaped = surface_is_absent_or(context, ABP_JSON_OBJECT) &&
                       surface_is_absent_or(sets, ABP_JSON_OBJECT) &&
                       surface_is_absent_or(priors, ABP_JSON_ARRAY) &&
                       surface_keys(pass, abp_json_get(context, ABP_M_KEYS), &keys);
    ABP_JSON_EACH (pool, sets)
        well_shaped &= surface_keys(pass, pool, &keys);
    ABP_JSON_EACH (prior, priors)
        well_shaped &= is_prior_receipt(prior);
    return well_shaped || surface_deny_shape(pass);
}

bool surface_verify_commitment(const surface_call *call)
{
    const abp_json *context = abp_json_given(call->input, "context");
    abp_span text;
    abp_document envelope;
    abp_keys keys;
    if (!surface_text(call, "envelope", &text) ||
        !abp_envelope_decode(call->pass, text, &abp_protocol_limits, &envelope) ||
        !check_context(call->pass, context) ||
        !surface_keys(call->pass, abp_receipt_key_list(envelope.root, context), &keys) ||
        !abp_receipt_check(call->pass, envelope.root, context, &keys))
        return false;
    abp_put_value(abp_put_name(call->out, ABP_M_TASK_IDENTITY),
                  abp_json_get(envelope.root, ABP_M_TASK_IDENTITY));
    return true;
}
