#include "abp/federation.h"
#include "support/envelope.h"
#include "verify/verifier.h"

#define IN_SIGNATURE " ['evidence_receipt','signature']"
#define PURPOSE "federation-envelope"

static abp_result *result;

static const char *received(abp_verifier *verifier, abp_span envelope, const char *context)
{
    abp_span text = context ? test_quoted(context) : ABP_NO_SPAN;
    result = test_envelope_result();
    abp_status status =
        abp_verify_receipt(verifier, envelope.data, envelope.size, text.data, text.size, result);
    cr_expect_eq(abp_result_receipt(result) != NULL, status == ABP_OK);
    return test_envelope_outcome(status, result);
}

static const char *in_context(const char *context)
{
    return received(test_envelope_verifier(true), test_envelope(""), context);
}

static const char *prior(const char *task, const char *state, const char *commitment)
{
    return test_format("{'commitment':%s,'task_identity':'%s','terminal_state':'%s'}",
                       commitment ? commitment
                                  : test_format("'%s'", test_receipt_member("terminal_commitment")),
                       task, state);
}

Test(receipt, gives_the_record_to_keep_and_lists_what_was_not_compared)
{
    cr_assert_str_eq(in_context(NULL), "valid");
    test_same(abp_result_receipt(result), prior("refund-1042", "completed", NULL), "record");
    cr_expect_str_eq(test_envelope_gaps(result), "issuer subject audience prior_receipts");
    cr_assert_str_eq(in_context("\xEF\xBB\xBF{'issuer':'worker.example',\r\n'subject':null}"),
                     "valid");
    cr_expect_str_eq(test_envelope_gaps(result), "subject audience prior_receipts");
    const char *whole = test_text(test_file("examples/receipt.context.json"));
    cr_assert_str_eq(received(test_envelope_verifier(false), test_envelope(""), whole), "valid");
    cr_expect_str_eq(test_envelope_gaps(result), "");
    cr_expect_null(abp_result_receipt(NULL));
}

static const char *edited(const char *edits)
{
    return received(test_envelope_verifier(true), test_envelope(edits), NULL);
}

static const char *resigned(const char *edits, const char *purpose)
{
    return received(test_envelope_verifier(false), test_resigned_envelope(edits, purpose),
                    "{'keys':[" TEST_RFC_KEY "]}");
}

Test(receipt, needs_an_ended_task_and_a_signature_over_all_the_rest)
{
    const test_row rows[] = {
        {"/issuer", "missing_required_field ['issuer']"},
        {TEST_RUNNING("working"), "missing_required_field ['terminal_state']"},
        {"/resource_policy/tokens=1", "digest_mismatch" IN_SIGNATURE},
        {"/evidence_receipt/signature/protected/alg='EdDSA'",
         "signature_not_verified" IN_SIGNATURE},
    };
    test_rows(edited, rows, ABP_COUNT(rows));
    test_same(resigned("", "blueprint"), "invalid_constraint" IN_SIGNATURE, "purpose");
}

Test(receipt, commits_to_seven_components_and_to_nothing_else)
{
    static const char *const components[] = {
        "/task_identity='another'",
        "/terminal_state='failed'",
        "/evidence_receipt/result_digest=" TEST_SOME_DIGEST,
        "/evidence_receipt/checkpoint_history_commitment=" TEST_SOME_DIGEST,
        "/result_classification_ceiling/markers=[]",
        "/compatibility_reference/0/identity='2'",
        "/authority_proof_references/-=" TEST_SOME_DIGEST,
    };
    for (size_t i = 0; i < ABP_COUNT(components); i++)
        test_same(resigned(components[i], PURPOSE),
                  "digest_mismatch ['evidence_receipt','terminal_commitment']", components[i]);
    cr_expect_str_eq(resigned("/issuer='another';/time_policy/elapsed_ms=1", PURPOSE), "valid");
}

Test(receipt, keys_of_the_context_add_to_the_verifiers_but_issuer_sets_replace_them)
{
    abp_span by_rfc_key = test_resigned_envelope("", PURPOSE);
    abp_verifier *verifier = test_envelope_verifier(true);
    const char *unknown = "signature_key_unsupported" IN_SIGNATURE;
    const char *own_set = "{'issuer_key_sets':{'worker.example':[" TEST_RFC_KEY "]}}";
    cr_expect_str_eq(in_context("{'keys':[" TEST_RFC_KEY "],'issuer_key_sets':null}"), "valid");
    cr_expect_str_eq(received(verifier, by_rfc_key, own_set), "valid");
    test_same(in_context(own_set), unknown, "the verifier's key");
    test_same(in_context("{'issuer_key_sets':{}}"), unknown, "no sets");
    test_same(received(verifier, by_rfc_key,
                       "{'keys':[" TEST_RFC_KEY "],'issuer_key_sets':{'other':[" TEST_RFC_KEY
                       "]}}"),
              unknown, "another issuer's key");
}

Test(receipt, is_compared_with_the_parties_then_the_mapping_then_the_window)
{
    const test_row rows[] = {
        {"{'issuer':'x','subject':'x'}", "audience_mismatch ['issuer']"},
        {"{'subject':'x','audience':'x'}", "audience_mismatch ['subject']"},
        {"{'audience':'','mapping_identity':'x'}", "audience_mismatch ['audience']"},
        {"{'mapping_identity':'mapping','created_after':'2030-01-01T00:00:00Z'}",
         "compatibility_entry_missing ['compatibility_reference']"},
        {"{'created_after':'2026-11-03T14:05:00Z','created_before':'2026-11-03T14:05:00Z'}",
         "valid"},
        {"{'created_after':'2026-11-03T14:05:01Z'}", "invalid_constraint" IN_SIGNATURE},
        {"{'created_before':'2026-11-03T14:04:59Z'}", "invalid_constraint" IN_SIGNATURE},
    };
    test_rows(in_context, rows, ABP_COUNT(rows));
    cr_expect_str_eq(abp_result_stage(result), "bind");
}

static const char *after(const char *priors)
{
    return in_context(test_format("{'prior_receipts':[%s]}", priors));
}

Test(receipt, conflicts_with_any_other_outcome_of_the_same_task)
{
    const char *conflict = "federation_terminal_conflict ['terminal_state']";
    const char *same = prior("refund-1042", "completed", NULL);
    const test_row rows[] = {
        {same, "valid"},
        {prior("another", "failed", TEST_SOME_DIGEST), "valid"},
        {prior("refund-1042", "failed", NULL), conflict},
        {test_format("%s,%s", same, prior("refund-1042", "completed", TEST_SOME_DIGEST)), conflict},
    };
    test_rows(after, rows, ABP_COUNT(rows));
}

static const char *refusal(const char *context)
{
    cr_expect_str_eq(in_context(context), "bad argument", "%s", context);
    abp_span message = abp_span_of(abp_result_message(result));
    return test_text(abp_span_split(&message, ':'));
}

Test(receipt, a_slip_in_the_context_is_an_error_at_its_place_and_never_a_skipped_check)
{
    const test_row rows[] = {
        {"", "context, line 1, column 1"},
        {"{\n'audiance':'x'}", "context, line 2, column 12"},
        {"{'audience':1}", "context, line 1, column 13"},
        {"{'created_after':'2026-11-03'}", "context, line 1, column 18"},
        {"{'prior_receipts':null}", "context, line 1, column 19"},
        {"{'keys':[{'key_id':'a','key':'AA'}]}", "context, line 1, column 30"},
    };
    test_rows(refusal, rows, ABP_COUNT(rows));
}

Test(receipt, is_not_judged_without_keys_or_arguments)
{
    abp_verifier *verifier = test_envelope_verifier(false);
    cr_expect_str_eq(received(verifier, test_envelope(""), "{'keys':[]}"), "bad argument");
    cr_expect_str_eq(received(NULL, test_envelope(""), NULL), "bad argument");
    cr_expect_eq(abp_verify_receipt(verifier, "{}", 2, NULL, 1, result), ABP_BAD_ARGUMENT);
    cr_expect_str_eq(abp_result_message(result), "the context is NULL");
}

static abp_status verify_text(abp_verifier *verifier, const char *envelope)
{
    return abp_verify_receipt(verifier, envelope, strlen(envelope), NULL, 0, result);
}

Test(receipt, may_be_the_envelope_that_the_same_result_holds)
{
    abp_verifier *verifier = test_envelope_verifier(true);
    result = test_envelope_result();
    const char *envelope = test_text(test_envelope(""));
    cr_assert_eq(verify_text(verifier, envelope), ABP_OK);
    const char *record = test_format("%s", abp_result_receipt(result));

    cr_assert_eq(abp_envelope_to_task(verifier, ABP_MCP, envelope, strlen(envelope), result),
                 ABP_OK);
    const char *task = abp_result_task(result);
    cr_assert_eq(abp_envelope_from_task(verifier, ABP_MCP, task, strlen(task), result), ABP_OK);
    cr_assert_eq(verify_text(verifier, abp_result_envelope(result)), ABP_OK);
    cr_expect_str_eq(abp_result_receipt(result), record);
}

/* Takes a Task apart, puts it together again and verifies its receipt. */
static abp_status run_all(abp_verifier *verifier)
{
    abp_span envelope = test_envelope("");
    abp_span context = test_file("examples/receipt.context.json");
    abp_status status =
        abp_envelope_to_task(verifier, ABP_A2A, envelope.data, envelope.size, result);
    if (status != ABP_OK)
        return status;
    const char *task = test_format("%s", abp_result_task(result));
    status = abp_envelope_from_task(verifier, ABP_A2A, task, strlen(task), result);
    if (status != ABP_OK)
        return status;
    cr_expect_str_eq(abp_result_envelope(result), test_text(envelope));
    return abp_verify_receipt(verifier, envelope.data, envelope.size, context.data, context.size,
                              result);
}

Test(receipt, running_out_of_memory_anywhere_is_a_status_and_never_a_verdict)
{
    abp_verifier *verifier = test_envelope_verifier(false);
    result = test_envelope_result();
    abp_arena *arenas[] = {&verifier->work, &result->arena, &result->carried};
    for (size_t i = 0; i < ABP_COUNT(arenas); i++) {
        abp_status status;
        for (arenas[i]->budget = 0; (status = run_all(verifier)) == ABP_NO_MEMORY;)
            arenas[i]->budget += 64;
        cr_expect_eq(status, ABP_OK);
        cr_expect_gt(arenas[i]->budget, 0);
        test_same(abp_result_receipt(result), prior("refund-1042", "completed", NULL), "record");
    }
}
