/* Reading an envelope or a Task with its context: through a verifier, to an outcome. */
#ifndef ABP_CLI_CHECK_RECEIPT_H
#define ABP_CLI_CHECK_RECEIPT_H

#include "cli/check/artifact.h"

extern const cli_flag cli_flag_context, cli_flag_issuer, cli_flag_subject, cli_flag_audience,
    cli_flag_carrier, cli_flag_to_carrier;

/* Each is named for the member of the context that it sets. */
#define CLI_PIN_FLAGS &cli_flag_issuer, &cli_flag_subject, &cli_flag_audience

/*
 * Checks the first operand as a receipt, or with --to only converts it. The outcome's `json` is the
 * envelope. False after a message, if there is no outcome.
 */
bool cli_check_receipt(const cli_settings *settings, review_outcome *outcome);

#endif
