/* What the files of `abp seihou` share: problems as messages, and as Seihou's own report. */
#ifndef ABP_CLI_COMMANDS_SEIHOU_REPORT_H
#define ABP_CLI_COMMANDS_SEIHOU_REPORT_H

#include "cli/commands/validation.h"
#include "formats/seihou/seihou.h"

extern const cli_command cli_seihou_list;

/* Both return the exit code of the report's verdict, and the second prints its problems. */
int cli_seihou_code(const seihou_report *report);
int cli_seihou_say(const cli_call *call, const seihou_report *report);

/* The `print` of a cli_validator, whose `original` is the seihou_blueprint. */
int cli_seihou_print(const cli_call *call, const cli_validation *found);

#endif
