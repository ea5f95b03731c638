/* The two commands of the test kit. */
#ifndef ABP_TESTKIT_COMMANDS_COMMANDS_H
#define ABP_TESTKIT_COMMANDS_COMMANDS_H

#include "cli/console/command.h"

extern const cli_command cli_conformance, cli_mutate;

#endif
