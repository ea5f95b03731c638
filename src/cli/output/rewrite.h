/* Editing a trust file or a lock in place: in one step, and without undoing another's edit. */
#ifndef ABP_CLI_OUTPUT_REWRITE_H
#define ABP_CLI_OUTPUT_REWRITE_H

#include "cli/settings/input.h"

/* A call of abp/edit.h, which fills the client's result. It may be made more than once. */
typedef void cli_edit(const cli_client *client, abp_span text, const void *context);

/* Makes the file if it is missing, and prints what has changed. Returns the exit code. */
int cli_rewrite(const cli_client *client, const char *path, cli_edit *edit, const void *context);

#endif
