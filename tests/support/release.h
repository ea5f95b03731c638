/* Verified releases of the base blueprint, for tests of the summary and the diff. */
#ifndef ABP_TESTS_RELEASE_H
#define ABP_TESTS_RELEASE_H

#include "result/artifact.h"
#include "support/sample.h"

/* The one critical extension that test_release() knows. Its payload may be anything. */
#define TEST_CRITICAL "/extensions/critical/com.example~1limits"

/*
 * Seals `draft` and verifies it, all in `arena`, with support for revisions 1 and 2 and every core
 * field. Signatures stay as they are, and are not checked. NULL if it is denied.
 */
abp_artifact *test_release(abp_arena *arena, const abp_json *draft);

/* A well-formed signature entry that no key made, for test_edit(). */
const char *test_claim(const char *key_id, const char *digest);

#endif
