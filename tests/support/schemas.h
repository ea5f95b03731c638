/* Schemas and values from a seed. They have so few names and numbers that they often meet. */
#ifndef ABP_TESTS_SCHEMAS_H
#define ABP_TESTS_SCHEMAS_H

#include "rules/schema.h"
#include "support/fixture.h"

/* `root`, which must be a valid schema. */
abp_schema test_schema(const abp_json *root);

bool test_accepts(const abp_schema *schema, const abp_json *value);

/* The same sequence in each test, unless ABP_TEST_SEED is set. */
size_t test_below(size_t limit);

const abp_json *test_random_value(void);

/* These are valid, and use every keyword. The second has a few keywords set or dropped. */
const abp_json *test_random_schema(void);
const abp_json *test_edited_schema(const abp_json *schema);

#endif
