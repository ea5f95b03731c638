/* The library's help names no flag or command. A hint adds them, by the finding's remedy. */
#ifndef ABP_CLI_CONSOLE_HINT_H
#define ABP_CLI_CONSOLE_HINT_H

#include "base/finding.h"
#include "cli/console/command.h"

#define CLI_PASSPHRASE_VARIABLE "ABP_PASSPHRASE"

/* Appends a finding, whose input is a file's name, and any hint. `line` is as for --lines, or 0. */
void cli_add_finding(abp_buffer *out, bool colour, const cli_call *call, const abp_finding *finding,
                     size_t line);

/* The hint alone, as a line. */
void cli_add_hint(abp_buffer *out, const cli_call *call, const abp_finding *finding, size_t line);

#endif
