#include "artifact/envelope.h"

#include "support/envelope.h"

#define TYPE "invalid_type "
#define CONSTRAINT "invalid_constraint "
#define COUNT "invalid_cardinality "
#define FORBIDDEN "forbidden_portable_value"
#define CLAIMS "/identity_mapping_evidence/claims"
#define SIGNATURE "/evidence_receipt/signature"
#define LONG_WORD "'abcdefghijklmnopqrstuvwxyzabcdef'"
#define LONG_NAME "'a-long-name-that-only-the-strict-scan-takes-for-a-key0'"

static const char *decoded(const char *edits)
{
    abp_document document;
    return test_outcome(
        abp_envelope_decode(test_pass(), test_envelope(edits), &abp_protocol_limits, &document));
}

Test(envelope, is_a_closed_object_in_which_no_member_is_null)
{
    const test_row rows[] = {
        {"", "ok"},
        {"/extra=1", "unknown_member"},
        {"/issuer", "missing_required_field ['issuer']"},
        {"/issuer='Upper'", CONSTRAINT "['issuer']"},
        {"/initiating_subject=null", TYPE "['initiating_subject']"},
        {"/time_policy/elapsed_ms=0", CONSTRAINT "['time_policy','elapsed_ms']"},
        {"/resource_policy/cost=1.5", TYPE "['resource_policy','cost']"},
        {"/terminal_state='working'", CONSTRAINT "['terminal_state']"},
        {"/recovery_handle='another'", "ok"},
    };
    test_rows(decoded, rows, ABP_COUNT(rows));
}

Test(envelope, has_no_digest_or_signature_codes_and_types_its_digests_late)
{
    const test_row rows[] = {
        {"/blueprint_digest='md5:abc'", CONSTRAINT "['blueprint_digest']"},
        {"/blueprint_digest=1", TYPE "['blueprint_digest']"},
        {"/blueprint_digest=1;/task_identity='A'", CONSTRAINT "['task_identity']"},
        {"/authority_proof_references=['x']", CONSTRAINT "['authority_proof_references',0]"},
        {SIGNATURE "=null", CONSTRAINT "['evidence_receipt','signature']"},
        {SIGNATURE "/protected/alg='RS256'", CONSTRAINT "['evidence_receipt','signature']"},
        {SIGNATURE "/signed_attributes/purpose='blueprint'", "ok"},
    };
    test_rows(decoded, rows, ABP_COUNT(rows));
}

Test(envelope, has_unique_markers_claims_and_references_but_may_repeat_proofs)
{
    const test_row rows[] = {
        {"/result_classification_ceiling/markers/-='pci'",
         COUNT "['result_classification_ceiling','markers']"},
        {CLAIMS "=[]", COUNT "['identity_mapping_evidence','claims']"},
        {CLAIMS "/-={'kind':'binding','value':'ticket-7731'}",
         COUNT "['identity_mapping_evidence','claims']"},
        {"/compatibility_reference/-={'name':'mapping','identity':'2'}",
         COUNT "['compatibility_reference']"},
        {"/compatibility_reference/-={'name':'other','identity':'>=2'}", "ok"},
        {"/authority_proof_references=[" TEST_SOME_DIGEST "," TEST_SOME_DIGEST "]", "ok"},
    };
    test_rows(decoded, rows, ABP_COUNT(rows));
}

Test(envelope, has_at_most_one_state_and_each_with_its_evidence)
{
    const test_row rows[] = {
        {TEST_STATELESS, "ok"},
        {TEST_RUNNING("working"), "ok"},
        {"/evidence_receipt", CONSTRAINT "['terminal_state']"},
        {"/terminal_state", CONSTRAINT "['evidence_receipt']"},
        {TEST_RUNNING("working") ";/checkpoint_commitment", CONSTRAINT "['checkpoint_status']"},
        {TEST_RUNNING("working") ";/checkpoint_status", CONSTRAINT "['checkpoint_commitment']"},
        {"/checkpoint_status='working';/checkpoint_commitment=" TEST_SOME_DIGEST,
         CONSTRAINT "['checkpoint_status']"},
        {"/parent_execution_reference='p'", CONSTRAINT "['parent_execution_reference']"},
        {"/parent_execution_reference='p';/initiating_subject='s'", "ok"},
        {"/initiating_subject='s'", "ok"},
    };
    test_rows(decoded, rows, ABP_COUNT(rows));
}

Test(envelope, is_scanned_in_document_order_and_spares_only_identifiers)
{
    const test_row rows[] = {
        {"/subject=" LONG_NAME, "ok"},
        {"/subject=" LONG_WORD, FORBIDDEN},
        {CLAIMS "/0/value=" LONG_NAME, FORBIDDEN},
        {"/compatibility_reference/0/identity=" LONG_NAME, FORBIDDEN},
        {"/compatibility_reference/0/name=" LONG_WORD, "ok"},
        {SIGNATURE "/protected/kid=" LONG_NAME ";" SIGNATURE "/signed_attributes/key_id=" LONG_NAME,
         FORBIDDEN},
        {CLAIMS "/0={'kind':'authority','value':" LONG_WORD "};/subject=" LONG_WORD,
         "nonportable_content ['identity_mapping_evidence']"},
        {CLAIMS "/0/kind='authority';/audience=" LONG_WORD, FORBIDDEN},
    };
    test_rows(decoded, rows, ABP_COUNT(rows));
}

Test(envelope, has_the_digest_and_commitment_that_its_signer_computed)
{
    const abp_json *root = test_json(test_text(test_envelope("")));
    abp_digest digest = abp_envelope_digest(root);
    abp_digest commitment = abp_terminal_commitment(root);
    cr_expect_str_eq(digest.text, test_receipt_member("content_digest"));
    cr_expect_str_eq(commitment.text, test_receipt_member("terminal_commitment"));
}

/* ---- Through abp_verify() ---- */

static abp_result *result;

static const char *verified(abp_verifier *verifier, abp_span bytes)
{
    result = test_envelope_result();
    return test_envelope_outcome(abp_verify(verifier, ABP_ENVELOPE, bytes.data, bytes.size, result),
                                 result);
}

Test(envelope, without_keys_is_only_decoded_and_its_result_says_so)
{
    abp_verifier *verifier = test_envelope_verifier(false);
    cr_expect_str_eq(verified(verifier, test_envelope("/terminal_state='failed'")), "valid");
    cr_expect_eq(abp_result_signer_count(result), 1);
    cr_expect_null(abp_result_signer_key(result, 0));
    cr_expect_null(abp_result_blueprint_id(result));
    cr_expect_null(abp_result_card(result));
    cr_expect_str_eq(test_envelope_gaps(result),
                     "signatures terminal_commitment issuer subject audience prior_receipts");
    cr_expect_str_eq(verified(verifier, abp_span_of("{} ")), "non_canonical_bytes");
    cr_expect_null(abp_result_digest(result));
}

Test(envelope, with_keys_must_be_what_they_signed)
{
    abp_verifier *verifier = test_envelope_verifier(true);
    cr_expect_str_eq(verified(verifier, test_envelope("")), "valid");
    cr_expect_not_null(abp_result_signer_key(result, 0));
    cr_expect_str_eq(abp_result_signer_id(result, 0, NULL), "worker");
    cr_expect_str_eq(abp_result_digest(result), test_receipt_member("content_digest"));
    cr_expect_str_eq(test_envelope_gaps(result), "issuer subject audience prior_receipts");
    test_same(verified(verifier, test_envelope("/terminal_state='failed'")),
              "digest_mismatch ['evidence_receipt','signature']", "edited");
    cr_expect_str_eq(abp_result_stage(result), "signatures");
}

Test(envelope, with_keys_and_no_receipt_is_unmet_unless_that_is_allowed)
{
    abp_verifier *verifier = test_envelope_verifier(true);
    cr_expect_str_eq(verified(verifier, test_envelope(TEST_STATELESS)), "unmet");
    abp_verifier_allow_unsigned(verifier, true);
    cr_expect_str_eq(verified(verifier, test_envelope(TEST_STATELESS)), "valid");
    cr_expect_str_eq(test_envelope_gaps(result),
                     "signatures issuer subject audience prior_receipts");
}

Test(envelope, obeys_the_limits_and_refuses_a_trust_table)
{
    abp_verifier *verifier = test_envelope_verifier(false);
    abp_verifier_set_limit(verifier, "depth", 2);
    cr_expect_str_eq(verified(verifier, test_envelope("")), "ceiling:depth");
    abp_span trust = test_quoted("{'pins':{'a/b':[" TEST_SOME_DIGEST "]}}");
    cr_assert_eq(abp_verifier_load_trust(verifier, trust.data, trust.size), ABP_OK);
    cr_expect_str_eq(verified(verifier, test_envelope("")), "bad argument");
}
