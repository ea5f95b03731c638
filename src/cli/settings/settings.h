/* The flags that set up a verifier. They mean the same on every command that takes them. */
#ifndef ABP_CLI_SETTINGS_SETTINGS_H
#define ABP_CLI_SETTINGS_SETTINGS_H

#include "cli/settings/name.h"

extern const cli_flag cli_flag_key, cli_flag_trust, cli_flag_lock, cli_flag_policy,
    cli_flag_allow_unsigned, cli_flag_expect_digest, cli_flag_kind, cli_flag_now, cli_flag_limit,
    cli_flag_engine;

/* --kind, for the two kinds that are sealed. */
extern const cli_flag cli_flag_sealed_kind;

/* --host: to verify under its support and keys, and to import under all of it. */
extern const cli_flag cli_flag_host, cli_flag_import_host;

/* What a command takes if it verifies what it reads. */
#define CLI_VERIFIER_FLAGS                                                                         \
    &cli_flag_key, &cli_flag_trust, &cli_flag_lock, &cli_flag_policy, &cli_flag_allow_unsigned,    \
        &cli_flag_host, &cli_flag_now, &cli_flag_from

/* What a command, or one of its threads, calls the library with. */
typedef struct cli_client {
    const cli_call *call;
    abp_kind kind; /* of --kind */
    abp_verifier *verifier;
    abp_result *result;
} cli_client;

/*
 * Sets one up by the call's flags, in the call's arena. Flags that the command lacks have defaults.
 * Returns CLI_YES or, after a message, CLI_ERROR.
 */
int cli_client_start(const cli_call *call, cli_client *client);

/* The same with memory of its own, which threads may share. It must be freed either way. */
int cli_client_new(const cli_call *call, cli_client *client);
void cli_client_free(cli_client *client);

/* Reads the clock again, unless the call states a time. A run may outlast a key. */
void cli_client_tick(const cli_client *client);

/* Gives the verifier the keys of [ID=]FILE, as --key does. False after a message. */
bool cli_load_keys(const cli_client *client, const char *value);

/* Whether the verifier took the value of `flag`, as `status` tells. If not, it says why. */
bool cli_is_set(const cli_client *client, const cli_flag *flag, abp_status status);

#endif
