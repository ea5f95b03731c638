/* What `pixiecore validate` and `seihou validate` share: many inputs, and three formats. */
#ifndef ABP_CLI_COMMANDS_VALIDATION_H
#define ABP_CLI_COMMANDS_VALIDATION_H

#include "cli/batch/run.h"

#define CLI_VALIDATION_FLAGS &batch_flag_format, &cli_flag_json, &batch_flag_quiet

/* What one input gave. A problem that is ABP_DENIAL makes it invalid, and ABP_ERROR is no verdict.
 */
typedef struct cli_validation {
    const char *input;
    int code;
    abp_buffer problems;  /* of abp_finding; a rule is the name of a check */
    const char *praise;   /* for a valid one: a sentence that is safe to print */
    abp_buffer members;   /* what else JSON says of it, as in "name":"x" */
    const void *original; /* for the validator's own `print` */
} cli_validation;

typedef struct cli_validator {
    /* Fills in `found`, which has its input. It prints nothing. */
    void (*check)(const cli_call *call, cli_validation *found);

    /* Prints the other tool's own report, which a single input gets. Returns as cli_print(). */
    int (*print)(const cli_call *call, const cli_validation *found);
} cli_validator;

/* Checks each operand, in memory that the next one reuses. Returns the highest exit code. */
int cli_validate_each(const cli_call *call, const char **operands, cli_validator validator);

/* Writes the member "problems". */
void cli_put_problems(abp_buffer *out, const abp_buffer *problems);

/* Prints problems as messages. One that names no file is given `input`, which may be NULL. */
void cli_say_problems(const cli_call *call, const abp_buffer *problems, const char *input);

#endif
