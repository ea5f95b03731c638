/* What most tests start from: an arena and a pass, and JSON from readable text. */
#ifndef ABP_TESTS_FIXTURE_H
#define ABP_TESTS_FIXTURE_H

#include "json/value.h"

#include <criterion/criterion.h>

/* Criterion runs each test in a process of its own, so these are new for each and never freed. */
abp_arena *test_arena(void);
abp_pass *test_pass(void);

/* `text` with each ' turned into ", so that JSON in a test needs no backslashes. */
abp_span test_quoted(const char *text);

/* Parses test_quoted(text), which must be JSON. */
const abp_json *test_json(const char *text);

/* A copy that ends with NUL, for cr_assert_str_eq(). */
const char *test_text(abp_span text);

/* "ok" if `passed`, or else the code of the pass's denial and any subject: invalid_type ["a",0] */
const char *test_outcome(bool passed);

/* The next of a seeded sequence of numbers below `limit`. */
size_t test_draw(uint64_t *state, size_t limit);

/* The bytes of a file, named from the top of the source tree. */
abp_span test_file(const char *path);

#endif
