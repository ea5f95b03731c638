/* A verifier and a result for each test of the public API, and the signed example to give them. */
#ifndef ABP_TESTS_VERIFY_COMMON_H
#define ABP_TESTS_VERIFY_COMMON_H

#include "support/sample.h"
#include "support/table.h"

/* The digest that examples/blueprint.json declares. */
const char *api_example_digest(void);

extern abp_verifier *api_verifier;
extern abp_result *api_result;

/* A suite's .init and .fini. Calling api_start() again gives new handles. */
void api_start(void);
void api_stop(void);

/* The bytes of examples/blueprint.json after test_edits(), with the digest put right. */
abp_span api_example(const char *edits);

/* The members of its signer's JWK but for `kid`. */
const char *api_example_key(void);

/* A well-formed signature entry under the key id "stranger". */
const char *api_stranger_entry(void);

/* Gives "valid" with + or - for each signer, "unmet", or the stage, code and subject. */
const char *api_verify(abp_span bytes);

/* The result's findings: for each its rule, or "note", then any input, pointer, place and remedy.
 */
const char *api_findings(void);

/* Gives a verifier the key that signed the example. */
void api_demand_publisher(abp_verifier *verifier);

/* An open blueprint, which lasts until api_stop(). */
abp_artifact *api_open(abp_span bytes);

/* Keys are known by a letter. This is one's x, and its JWK with more members, such as ",'exp':1".
 */
const char *api_x(char key);
const char *api_jwk(char key, const char *id, const char *more);

/* The unsigned example after test_edits(), then signed: "a,b=c" is by key a, and by c under id b.
 */
abp_span api_release(const char *edits, const char *signers);

/* Gives a setting test_quoted(text), and returns as api_setting() does. */
const char *api_load(abp_status (*load)(abp_verifier *, const void *, size_t), const char *text);

/* "valid", a denial's code, or the rules that are unmet. abp_verify() must agree on the first. */
const char *api_rules(abp_span bytes);

#define BYTES(span) (span).data, (span).size

/* "ok", or the verifier's error if `status` is ABP_BAD_ARGUMENT. */
const char *api_setting(abp_status status);

#endif
