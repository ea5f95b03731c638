/*
 * Private key files and their passphrases. All that is read from them stays in locked memory that
 * is wiped, and no message quotes any of it.
 */
#ifndef ABP_CLI_AUTHORING_SECRET_H
#define ABP_CLI_AUTHORING_SECRET_H

#include "abp/author.h"
#include "cli/console/hint.h"
#include "cli/settings/input.h"

extern const cli_flag cli_flag_passphrase_file;

typedef struct cli_secret {
    abp_arena arena;
    unsigned char *key; /* ABP_PRIVATE_KEY_SIZE bytes */
} cli_secret;

/* These two return CLI_YES or, after a message, CLI_ERROR. Free the secret either way. */
int cli_secret_generate(const cli_call *call, cli_secret *secret);

/* A passphrase, if one is needed, comes from the flag's file, the variable or else the terminal. */
int cli_secret_read(const cli_client *client, const char *path, cli_secret *secret);

/* Likewise reads any key file, and leaves the text of its public key in the client's result. */
int cli_export_key(const cli_client *client, const char *path, const char *key_id,
                   unsigned options);

/* The key as PKCS#8 PEM, in the secret's own memory. NULL when that runs out. */
const char *cli_secret_pem(cli_secret *secret);

void cli_secret_free(cli_secret *secret);

#endif
