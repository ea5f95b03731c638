/* Envelopes for tests: examples/receipt.json, which another Ed25519 library signed, plus edits. */
#ifndef ABP_TESTS_ENVELOPE_H
#define ABP_TESTS_ENVELOPE_H

#include "support/sample.h"
#include "support/table.h"

/* A well-formed digest that is the digest of nothing in the example. */
#define TEST_SOME_DIGEST "'sha-256:47DEQpj8HBSa-_TImW-5JCeuQeRkm5NMpJWZG3hSuFU'"

/* Edits that leave the task with no state, and with one that is not terminal. */
#define TEST_STATELESS "/terminal_state;/evidence_receipt"
#define TEST_RUNNING(state)                                                                        \
    TEST_STATELESS ";/checkpoint_commitment=" TEST_SOME_DIGEST ";/checkpoint_status='" state "'"

/* The public key of RFC 8032 §7.1, TEST 1, as an item of a context's key list. */
#define TEST_RFC_KEY "{'key_id':'rfc','key':'11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo'}"

/* The example's canonical bytes after test_edits(). */
abp_span test_envelope(const char *edits);

/* The same, then signed with that RFC key. The terminal commitment stays as it is. */
abp_span test_resigned_envelope(const char *edits, const char *purpose);

/* A member of the example's signed attributes or of its receipt, as text. */
const char *test_receipt_member(const char *name);

/* These live in the test's arena. With `keyed`, the verifier has the example's key. */
abp_verifier *test_envelope_verifier(bool keyed);
abp_result *test_envelope_result(void);

/* A status in words; for ABP_INVALID, the code and subject as test_outcome() writes them. */
const char *test_envelope_outcome(abp_status status, const abp_result *result);

/* What a result did not verify, beyond what none does, with spaces between. */
const char *test_envelope_gaps(const abp_result *result);

#endif
