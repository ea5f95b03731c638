/* A Seihou blueprint's problems as messages, as Seihou's own report, and as JSON. */
#ifndef ABP_CLI_COMMANDS_SEIHOU_REPORT_H
#define ABP_CLI_COMMANDS_SEIHOU_REPORT_H

#include "cli/console/command.h"
#include "formats/seihou/seihou.h"

/* Each of these prints, and returns the exit code of the report's verdict. */
int cli_seihou_say(const cli_call *call, const seihou_report *report);
int cli_seihou_print(const cli_call *call, const seihou_report *report,
                     const seihou_blueprint *blueprint);
int cli_seihou_print_json(const cli_call *call, const seihou_report *report,
                          const seihou_blueprint *blueprint);

#endif
