/* For tests that are tables: rows of an input and its outcome, and inputs too long to type. */
#ifndef ABP_TESTS_TABLE_H
#define ABP_TESTS_TABLE_H

#include "base/buffer.h"
#include "support/fixture.h"

typedef struct test_row {
    const char *input;
    const char *outcome; /* in which ' stands for " */
} test_row;

/* Expects `judge` to give each row its outcome. */
void test_rows(const char *(*judge)(const char *input), const test_row *rows, size_t count);

/* Expects `got` to be test_quoted(want). `what` names the case in a failure. */
void test_same(const char *got, const char *want, const char *what);

/* `unit`, `count` times, with each @ replaced by the copy's number, counted from 0. */
const char *test_repeat(const char *unit, size_t count);

/* The same with commas between, inside the first and last character of `brackets`. */
const char *test_list(const char *brackets, const char *unit, size_t count);

/* Several of test_edit() in one line: "/set/this=1;/remove/that". */
const abp_json *test_edits(const abp_json *root, const char *edits);

#define test_format(...) abp_format(test_arena(), __VA_ARGS__)

#endif
