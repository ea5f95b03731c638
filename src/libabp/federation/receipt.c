#include "federation/receipt.h"

#include "artifact/checks.h"
#include "base/timestamp.h"
#include "keys/list.h"
#include "verify/envelope.h"
#include "json/canonical.h"

static const abp_bindings bindings = {
    ABP_SCALAR_BINDINGS,
    [ABP_RULE_TIME_PIN] = ABP_BIND(.value = abp_check_timestamp),
    [ABP_RULE_HOST_KEY] = ABP_BIND(.after = abp_check_listed_key),
};

bool abp_context_check(abp_pass *pass, const abp_json *value)
{
    return abp_walk(pass, bindings, ABP_RULE_RECEIVING_CONTEXT, value);
}

const abp_json *abp_receipt_key_list(const abp_json *root, const abp_json *context)
{
    const abp_json *sets = abp_json_given(context, ABP_M_ISSUER_KEY_SETS);
    return sets ? abp_json_find(sets, abp_json_text(abp_json_get(root, ABP_M_ISSUER)))
                : abp_json_get(context, ABP_M_KEYS);
}

static bool check_parties(abp_pass *pass, const abp_json *root, const abp_json *context)
{
    static const char *const parties[][2] = {
        {ABP_M_ISSUER, "the receipt is from another issuer than the receiver expects"},
        {ABP_M_SUBJECT, "the receipt is about another subject than the receiver expects"},
        {ABP_M_AUDIENCE, "the receipt is addressed to another audience"},
    };
    for (size_t i = 0; i < ABP_COUNT(parties); i++) {
        const abp_json *pin = abp_json_given(context, parties[i][0]);
        const abp_json *named = abp_json_get(root, parties[i][0]);
        if (pin && !abp_json_equal(pass->arena, pin, named))
            return abp_deny_at(pass, ABP_AUDIENCE_MISMATCH, named, parties[i][1]) ||
                   abp_within(pass, parties[i][0]);
    }
    return true;
}

static bool check_mapping(abp_pass *pass, const abp_json *root, const abp_json *context)
{
    const abp_json *pin = abp_json_given(context, ABP_M_MAPPING_IDENTITY);
    const abp_json *references = abp_json_get(root, ABP_M_COMPATIBILITY_REFERENCE);
    if (!pin)
        return true;
    ABP_JSON_EACH (reference, references)
        if (abp_json_equal(pass->arena, pin, abp_json_get(reference, ABP_M_IDENTITY)))
            return true;
    return abp_deny_at(pass, ABP_COMPATIBILITY_ENTRY_MISSING, references,
                       "no entry has the mapping identity that the receiver pins") ||
           abp_within(pass, ABP_M_COMPATIBILITY_REFERENCE);
}

static bool check_no_conflict(abp_pass *pass, const abp_json *root, const abp_json *context)
{
    const abp_json *task = abp_json_get(root, ABP_M_TASK_IDENTITY);
    const abp_json *state = abp_json_get(root, ABP_M_TERMINAL_STATE);
    abp_digest commitment = abp_terminal_commitment(root);
    ABP_JSON_EACH (prior, abp_json_get(context, ABP_M_PRIOR_RECEIPTS)) {
        if (!abp_json_equal(pass->arena, task, abp_json_get(prior, ABP_M_TASK_IDENTITY)))
            continue;
        if (!abp_json_equal(pass->arena, state, abp_json_get(prior, ABP_M_TERMINAL_STATE)) ||
            !abp_json_text_is(abp_json_get(prior, ABP_M_COMMITMENT), commitment.text))
            return abp_deny_at(pass, ABP_FEDERATION_TERMINAL_CONFLICT, state,
                               "an earlier receipt for this task commits to another outcome") ||
                   abp_within(pass, ABP_M_TERMINAL_STATE);
    }
    return true;
}

/* Leaves `seconds` as it is if there is no such pin. */
static bool read_time_pin(abp_pass *pass, const abp_json *context, const char *name,
                          int64_t *seconds)
{
    const abp_json *pin = abp_json_given(context, name);
    return !pin || abp_timestamp_parse(abp_json_text(pin), seconds) ||
           abp_deny(pass, ABP_INVALID_TYPE, 0, "the receiver's time limit is not a timestamp") ||
           abp_within(pass, name);
}

static bool check_window(abp_pass *pass, const abp_json *root, const abp_json *context)
{
    int64_t earliest = INT64_MIN;
    int64_t latest = INT64_MAX;
    if (!read_time_pin(pass, context, ABP_M_CREATED_AFTER, &earliest) ||
        !read_time_pin(pass, context, ABP_M_CREATED_BEFORE, &latest))
        return false;
    const abp_json *created_at = abp_json_get(
        abp_json_get(abp_envelope_signature(root), ABP_M_SIGNED_ATTRIBUTES), ABP_M_CREATED_AT);
    int64_t created = 0;
    abp_timestamp_parse(abp_json_text(created_at), &created);
    return (created >= earliest && created <= latest) ||
           abp_deny_at(pass, ABP_INVALID_CONSTRAINT, created_at,
                       created < earliest ? "the receipt was signed before created_after"
                                          : "the receipt was signed after created_before") ||
           abp_within(pass, ABP_M_SIGNATURE) || abp_within(pass, ABP_M_EVIDENCE_RECEIPT);
}

const abp_key *abp_receipt_check(abp_pass *pass, const abp_json *root, const abp_json *context,
                                 const abp_keys *keys)
{
    pass->stage = ABP_STAGE_STRUCTURE;
    if (!abp_envelope_signature(root)) {
        abp_deny_at(pass, ABP_MISSING_REQUIRED_FIELD, root,
                    "the task has not ended, so the envelope is no receipt");
        abp_within(pass, ABP_M_TERMINAL_STATE);
        return NULL;
    }
    const abp_key *key = abp_envelope_authenticate(pass, root, keys);
    pass->stage = ABP_STAGE_BIND;
    bool expected = key && check_parties(pass, root, context) &&
                    check_mapping(pass, root, context) && check_no_conflict(pass, root, context) &&
                    check_window(pass, root, context);
    return expected ? key : NULL;
}
