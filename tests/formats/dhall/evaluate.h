/* Evaluating Dhall in a test, with the outcome as one line of text. */
#ifndef ABP_TESTS_DHALL_EVALUATE_H
#define ABP_TESTS_DHALL_EVALUATE_H

#include "formats/dhall/dhall.h"
#include "support/fixture.h"

typedef struct dhall_sample {
    const char *source;
    const char *expected;
} dhall_sample;

/* The value as canonical JSON with ' for ", or else "status line:column: message". */
const char *test_dhall(const dhall_options *options, abp_span source);

/* Each source gives exactly the expected value. */
void test_dhall_values(const dhall_sample *samples, size_t count);

/* Each source fails, with an outcome that holds the expected text. */
void test_dhall_failures(const dhall_sample *samples, size_t count);

#endif
