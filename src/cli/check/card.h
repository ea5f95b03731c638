/* Binding a card that was received to the blueprint that is the first operand. */
#ifndef ABP_CLI_CHECK_CARD_H
#define ABP_CLI_CHECK_CARD_H

#include "cli/console/command.h"

/* Returns CLI_YES if the file says just what `true_card` does, and otherwise tells why not. */
int cli_check_card(const cli_call *call, const char *path, const char *true_card);

#endif
