/* The example deployment and host file, plus edits in the form of test_edits(). */
#ifndef ABP_TESTS_IMPORT_H
#define ABP_TESTS_IMPORT_H

#include "support/sample.h"
#include "support/table.h"

/* Two well-formed digests of nothing in particular, quoted. */
#define TEST_DIGEST_A "'sha-256:AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA'"
#define TEST_DIGEST_B "'sha-256:BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBA'"

/* The deployment has no digest yet. It binds the base blueprint. */
const abp_json *test_deployment(const char *edits);
const abp_json *test_host(const char *edits);

/* The canonical text at an RFC 6901 pointer, or NULL. */
const char *test_at(const abp_json *root, const char *pointer);

#endif
