/*
 * Changing who has signed the artifact that is the first operand.
 *
 * Each function returns CLI_YES or, after its messages, the command's exit code.
 */
#ifndef ABP_CLI_AUTHORING_SIGNER_H
#define ABP_CLI_AUTHORING_SIGNER_H

#include "author/sign.h"
#include "cli/console/command.h"

/* Adds or replaces an entry. The private key is read here, and wiped before this returns. */
int cli_add_signer(const cli_call *call, const char *key_path, abp_signing signing,
                   abp_sealed *sealed);

int cli_remove_signer(const cli_call *call, const char *id, abp_sealed *sealed);

#endif
