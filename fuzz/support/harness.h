/* What the fuzz targets share: memory for one input, and the properties of any denial. */
#ifndef ABP_FUZZ_SUPPORT_HARNESS_H
#define ABP_FUZZ_SUPPORT_HARNESS_H

#include "report/cause/message.h"
#include "json/parse.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Reports a property that does not hold, as a crash. */
#define REQUIRE(property) ((property) ? (void)0 : fuzz_fail(#property, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *property, const char *file, int line);

/* Small enough that an input which runs into a limit of Dhall still takes milliseconds. */
#define FUZZ_DHALL_BUDGET ((dhall_budget){.bytes = 1 << 20, .steps = 200000, .memory = 8 << 20})

/* Frees all that the last input used, also through jansson, and gives a new pass. */
abp_pass *fuzz_begin(void);

/* The value of any JSON text within the protocol's limits, or NULL. */
const abp_json *fuzz_parse(abp_pass *pass, abp_span text);

/* `text` with `value` in place of each `token`. Inputs name digests and keys by such tokens. */
abp_span fuzz_fill(abp_arena *arena, abp_span text, const char *token, const char *value);

/* The text of the last call's output, which must be there and must not steer a terminal. */
const char *fuzz_require_output(const abp_result *result);

/* It has a declared code, a reason and a place in the text. */
void fuzz_require_code(const abp_denial *denial, abp_span text);

/* The same for JSON text, and its finding is safe to print. */
void fuzz_require_denial(abp_arena *arena, const abp_denial *denial, abp_text source);

/* It has a message, and its text is safe to print as it is. */
void fuzz_require_finding(const abp_finding *finding);

/* The same of all that a result has. One is a cause just if it failed, and any report is JSON. */
void fuzz_require_findings(abp_result *result);

#endif
