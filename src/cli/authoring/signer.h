/* Signing by another program, which holds the private key. */
#ifndef ABP_CLI_AUTHORING_SIGNER_H
#define ABP_CLI_AUTHORING_SIGNER_H

#include "cli/settings/input.h"

/* Has the call's program sign `*artifact`, and replaces that. Returns an exit code, after any
 * message. */
int cli_sign_by_program(const cli_client *client, const char *jwk, const char *created_at,
                        abp_artifact **artifact);

#endif
