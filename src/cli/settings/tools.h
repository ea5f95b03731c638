/* From the flags that name tool lists to a set of tools. */
#ifndef ABP_CLI_SETTINGS_TOOLS_H
#define ABP_CLI_SETTINGS_TOOLS_H

#include "abp/tools.h"
#include "cli/settings/input.h"

extern const cli_flag cli_flag_tools, cli_flag_only;

/* `*tools` lies in the call's arena, and is NULL without --tools. CLI_YES or, after a message,
 * CLI_ERROR. */
int cli_load_tools(const cli_client *client, abp_tools **tools);

#endif
