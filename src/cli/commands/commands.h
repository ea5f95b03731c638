/* The commands. The file of its name describes each, reads its arguments and prints its result. */
#ifndef ABP_CLI_COMMANDS_COMMANDS_H
#define ABP_CLI_COMMANDS_COMMANDS_H

#include "cli/console/command.h"

extern const cli_command cli_verify, cli_card, cli_digest, cli_show, cli_diff, cli_check, cli_trust,
    cli_lock, cli_explain, cli_init, cli_canon, cli_seal, cli_keygen, cli_key, cli_sign,
    cli_convert, cli_reconcile, cli_receipt, cli_pixiecore, cli_seihou;

/* The command `abp` itself, whose subcommands these are. */
extern const cli_command cli_root;

#endif
