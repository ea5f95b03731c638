#include "abp/federation.h"
#include "support/envelope.h"

#define MISSING "missing_required_field "
#define CONFLICT "federation_mapping_conflict "
#define A2A_KEY "https://baselabs.github.io/agent_blueprint_protocol/extensions/federation"
#define MCP_KEY "io.github.baselabs/federation"
#define MCP_BODY "/_meta/io.github.baselabs~1federation"

static abp_result *result;

static const char *body(void)
{
    return test_text(test_envelope("/task_identity;/recovery_handle;/terminal_state"));
}

static const char *a2a_task(const char *key)
{
    return test_format("{'id':'refund-1042','metadata':{'%s':%s},"
                       "'status':{'state':'TASK_STATE_COMPLETED'}}",
                       key, body());
}

static const char *mcp_task(const char *key)
{
    return test_format("{'_meta':{'%s':%s},'status':'completed','taskId':'refund-1042'}", key,
                       body());
}

static const char *unpacked(abp_verifier *verifier, abp_transport transport, abp_span task)
{
    result = test_envelope_result();
    return test_envelope_outcome(
        abp_envelope_from_task(verifier, transport, task.data, task.size, result), result);
}

static const char *packed(abp_transport transport, const char *edits)
{
    abp_span envelope = test_envelope(edits);
    result = test_envelope_result();
    return test_envelope_outcome(abp_envelope_to_task(test_envelope_verifier(false), transport,
                                                      envelope.data, envelope.size, result),
                                 result);
}

Test(carrier, puts_the_id_and_state_in_the_transports_own_members)
{
    cr_expect_str_eq(packed(ABP_A2A, ""), "valid");
    cr_expect_str_eq(abp_result_task(result), test_quoted(a2a_task(A2A_KEY)).data);
    cr_expect_str_eq(packed(ABP_MCP, ""), "valid");
    cr_expect_str_eq(abp_result_task(result), test_quoted(mcp_task(MCP_KEY)).data);
}

Test(carrier, gives_back_the_signed_bytes_under_either_key_however_the_task_is_spelt)
{
    const char *tasks[][2] = {
        {a2a_task(A2A_KEY), mcp_task(MCP_KEY)},
        {a2a_task("https://example.com/extensions/federation"), mcp_task("com.example/federation")},
    };
    for (size_t i = 0; i < 4; i++) {
        abp_span task =
            test_quoted(test_format("{ 'ttlMs': 1.0,\r\n%s\n", tasks[i / 2][i % 2] + 1));
        cr_assert_str_eq(unpacked(test_envelope_verifier(true), (abp_transport)(i % 2), task),
                         "valid");
        cr_expect_str_eq(abp_result_envelope(result), test_text(test_envelope("")));
        cr_expect_not_null(abp_result_signer_key(result, 0));
    }
}

Test(carrier, carries_a_task_that_is_still_running)
{
    cr_assert_str_eq(packed(ABP_A2A, TEST_RUNNING("auth_required")), "valid");
    abp_span task = abp_span_of(abp_result_task(result));
    cr_assert_str_eq(unpacked(test_envelope_verifier(false), ABP_A2A, task), "valid");
    cr_expect_str_eq(abp_result_envelope(result),
                     test_text(test_envelope(TEST_RUNNING("auth_required"))));
}

static const char *packed_for_mcp(const char *edits)
{
    const char *outcome = packed(ABP_MCP, edits);
    cr_expect_null(abp_result_task(result));
    return outcome;
}

Test(carrier, is_not_made_where_something_would_be_lost)
{
    const test_row rows[] = {
        {"/recovery_handle='another'", CONFLICT "['recovery_handle']"},
        {TEST_STATELESS, "invalid_constraint"},
        {TEST_RUNNING("submitted"), "federation_state_unmappable ['checkpoint_status']"},
        {"/terminal_state='rejected'", "federation_state_unmappable ['terminal_state']"},
        {"/issuer=1", "invalid_type ['issuer']"},
    };
    test_rows(packed_for_mcp, rows, ABP_COUNT(rows));
}

static const char *from_mcp(const char *edits)
{
    return unpacked(test_envelope_verifier(true), ABP_MCP,
                    test_bytes(test_edits(test_json(mcp_task(MCP_KEY)), edits)));
}

static const char *from_a2a(const char *json)
{
    return unpacked(test_envelope_verifier(true), ABP_A2A, test_quoted(json));
}

Test(carrier, is_read_in_the_order_id_status_holder_body_envelope)
{
    const test_row mcp[] = {
        {"/taskId;/status=1", MISSING "['taskId']"},
        {"/status=1;/_meta", "invalid_type ['status']"},
        {"/status='canceled';/_meta", "invalid_constraint ['status']"},
        {"/_meta=[]", "invalid_type ['_meta']"},
        {"/_meta={}", MISSING "['_meta','" MCP_KEY "']"},
        {"/_meta/com.example~1federation=null", CONFLICT "['_meta']"},
        {MCP_BODY "=1", "invalid_type ['_meta','" MCP_KEY "']"},
        {MCP_BODY "/task_identity='refund-1042'", CONFLICT "['_meta']"},
        {MCP_BODY "/checkpoint_status=null", CONFLICT "['_meta']"},
        {"/taskId='Upper'", "invalid_constraint ['task_identity']"},
        {"/status='failed'", "digest_mismatch ['evidence_receipt','signature']"},
    };
    const test_row a2a[] = {
        {"{", "invalid_syntax"},
        {"[]", "invalid_type"},
        {"{'id':'a','status':'completed'}", "invalid_type ['status']"},
        {"{'id':'a','status':{}}", MISSING "['status','state']"},
        {"{'id':'a','status':{'state':'TASK_STATE_UNSPECIFIED'}}",
         "federation_state_unmappable ['status']"},
        {a2a_task(MCP_KEY), MISSING "['metadata','" A2A_KEY "']"},
    };
    test_rows(from_mcp, mcp, ABP_COUNT(mcp));
    test_rows(from_a2a, a2a, ABP_COUNT(a2a));
}

Test(carrier, calls_refuse_bad_arguments)
{
    cr_expect_str_eq(packed((abp_transport)2, ""), "bad argument");
    cr_expect_str_eq(abp_result_message(result), "there is no such transport");
    cr_expect_str_eq(unpacked(NULL, ABP_A2A, abp_span_of("{}")), "bad argument");
    cr_expect_str_eq(unpacked(test_envelope_verifier(false), ABP_A2A, (abp_span){NULL, 1}),
                     "bad argument");
    cr_expect_null(abp_result_envelope(NULL));
    cr_expect_null(abp_result_task(NULL));
}
