#include "carrier/state.h"

#include "grammar/rule.h"
#include "support/table.h"

static void expect_both_ways(abp_transport transport, const char *state, const char *spelling)
{
    test_same(abp_state_to_transport(transport, state), spelling, state);
    test_same(abp_state_from_transport(transport, spelling), state, spelling);
}

static void expect_upper_case_in_a2a(abp_rule_id states)
{
    for (const char *const *state = abp_rules[states].words; *state; state++) {
        abp_buffer spelling = {.arena = test_arena()};
        abp_buffer_add_text(&spelling, "TASK_STATE_");
        for (const char *c = *state; *c; c++)
            abp_buffer_add_char(&spelling, (char)(abp_is_lower(*c) ? *c - 'a' + 'A' : *c));
        expect_both_ways(ABP_A2A, *state, abp_buffer_text(&spelling));
    }
}

Test(state, a2a_has_every_state_of_the_grammar)
{
    expect_upper_case_in_a2a(ABP_RULE_CHECKPOINT_STATUS);
    expect_upper_case_in_a2a(ABP_RULE_TERMINAL_STATE);
}

Test(state, mcp_has_five_and_spells_one_its_own_way)
{
    expect_both_ways(ABP_MCP, "working", "working");
    expect_both_ways(ABP_MCP, "input_required", "input_required");
    expect_both_ways(ABP_MCP, "completed", "completed");
    expect_both_ways(ABP_MCP, "failed", "failed");
    expect_both_ways(ABP_MCP, "canceled", "cancelled");
    cr_expect_null(abp_state_from_transport(ABP_MCP, "canceled"));
    cr_expect_null(abp_state_to_transport(ABP_MCP, "rejected"));
}

static const char *to_mcp(const char *json)
{
    return test_outcome(abp_state_encode(test_pass(), ABP_MCP, test_json(json)));
}

static const char *from_a2a(const char *json)
{
    return test_outcome(abp_state_decode(test_pass(), ABP_A2A, test_json(json)));
}

Test(state, that_cannot_cross_is_told_from_one_that_does_not_exist)
{
    const test_row outbound[] = {
        {"'submitted'", "federation_state_unmappable"},
        {"'auth_required'", "federation_state_unmappable"},
        {"'rejected'", "federation_state_unmappable"},
        {"'cancelled'", "invalid_type"},
    };
    const test_row inbound[] = {
        {"'TASK_STATE_UNSPECIFIED'", "federation_state_unmappable"},
        {"'working'", "invalid_constraint"},
        {"'TASK_STATE_WORKING\\u0000'", "invalid_constraint"},
    };
    test_rows(to_mcp, outbound, ABP_COUNT(outbound));
    test_rows(from_a2a, inbound, ABP_COUNT(inbound));
}

Test(state, of_no_transport_or_no_text_is_null)
{
    cr_expect_null(abp_state_to_transport((abp_transport)2, "working"));
    cr_expect_null(abp_state_from_transport((abp_transport)2, "working"));
    cr_expect_null(abp_state_to_transport(ABP_A2A, NULL));
}
