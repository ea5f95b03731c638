/* Making a new key, as a private PEM file and a public JWK file. */
#ifndef ABP_CLI_AUTHORING_KEY_PAIR_H
#define ABP_CLI_AUTHORING_KEY_PAIR_H

#include "cli/console/command.h"

/* Writes both NAME.key and NAME.jwk, or neither. Returns CLI_YES or, after a message, CLI_ERROR. */
int cli_create_key_pair(const cli_call *call, const char *name, const char *id);

#endif
