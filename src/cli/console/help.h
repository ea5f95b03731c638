/* A command's description as a screen of help. */
#ifndef ABP_CLI_CONSOLE_HELP_H
#define ABP_CLI_CONSOLE_HELP_H

#include "cli/console/command.h"

/* `name` is all the words that lead to the command, such as "abp seihou new". */
void cli_add_help(abp_buffer *out, const char *name, const cli_command *command);

/* What follows the name on a command line: "FILE --to json|cbor [FLAGS]". */
void cli_add_synopsis(abp_buffer *out, const cli_command *command);

/* The heading of the group that starts with `subcommand`, or NULL. */
const char *cli_heading_above(const cli_command *command, const cli_command *subcommand);

#endif
