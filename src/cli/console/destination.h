/* The file that -o names. It is held from before a command reads anything until the command ends.
 */
#ifndef ABP_CLI_CONSOLE_DESTINATION_H
#define ABP_CLI_CONSOLE_DESTINATION_H

#include "cli/console/command.h"
#include "files/replace.h"

typedef struct cli_destination {
    file_output file;
    bool is_operand;     /* the command has read it, under any name, as its first operand */
    bool is_other_input; /* or as anything else */
} cli_destination;

/* Runs the call's command, with a destination if it names one. */
int cli_run(cli_call *call);

/* Says why the destination cannot be written, from an errno value. Returns CLI_ERROR. */
int cli_fail_destination(const cli_call *call, int error);

#endif
