#include "carrier/state.h"

/* The columns: one for each transport, and then the protocol's own word. */
enum { LOGICAL = ABP_MCP + 1, COLUMNS };

static const char *const states[][COLUMNS] = {
    {"TASK_STATE_SUBMITTED", NULL, "submitted"},
    {"TASK_STATE_WORKING", "working", "working"},
    {"TASK_STATE_INPUT_REQUIRED", "input_required", "input_required"},
    {"TASK_STATE_AUTH_REQUIRED", NULL, "auth_required"},
    {"TASK_STATE_COMPLETED", "completed", "completed"},
    {"TASK_STATE_FAILED", "failed", "failed"},
    {"TASK_STATE_CANCELED", "cancelled", "canceled"},
    {"TASK_STATE_REJECTED", NULL, "rejected"},
    {"TASK_STATE_UNSPECIFIED", NULL, NULL},
};

static const char *const *find_row(size_t column, abp_span word)
{
    for (size_t i = 0; i < ABP_COUNT(states); i++)
        if (states[i][column] && abp_span_is(word, states[i][column]))
            return states[i];
    return NULL;
}

const char *abp_state_decode(abp_pass *pass, abp_transport transport, const abp_json *spelling)
{
    const char *const *row = find_row(transport, abp_json_text(spelling));
    if (!row)
        abp_deny_at(
            pass, ABP_INVALID_CONSTRAINT, spelling,
            transport == ABP_A2A
                ? "A2A 1.0 has no such task state; it writes TASK_STATE_COMPLETED and the like"
                : "MCP has no such task state");
    else if (!row[LOGICAL])
        abp_deny_at(pass, ABP_FEDERATION_STATE_UNMAPPABLE, spelling,
                    "an unspecified state says nothing that an envelope can record");
    return row ? row[LOGICAL] : NULL;
}

const char *abp_state_encode(abp_pass *pass, abp_transport transport, const abp_json *state)
{
    const char *const *row = find_row(LOGICAL, abp_json_text(state));
    if (!row)
        abp_deny_at(pass, ABP_INVALID_TYPE, state, "the protocol has no such task state");
    else if (!row[transport])
        abp_deny_at(pass, ABP_FEDERATION_STATE_UNMAPPABLE, state,
                    "MCP has no task state with this meaning");
    return row ? row[transport] : NULL;
}

static const char *translate(size_t from, const char *word, size_t to)
{
    const char *const *row = word ? find_row(from, abp_span_of(word)) : NULL;
    return row ? row[to] : NULL;
}

const char *abp_state_from_transport(abp_transport transport, const char *spelling)
{
    return abp_is_transport(transport) ? translate(transport, spelling, LOGICAL) : NULL;
}

const char *abp_state_to_transport(abp_transport transport, const char *state)
{
    return abp_is_transport(transport) ? translate(LOGICAL, state, transport) : NULL;
}
