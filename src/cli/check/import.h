/* Reading a blueprint, a deployment and a host file: through the import pass, to an outcome. */
#ifndef ABP_CLI_CHECK_IMPORT_H
#define ABP_CLI_CHECK_IMPORT_H

#include "cli/check/artifact.h"
#include "cli/review/reconcile.h"

/*
 * Reads the files that `import` names, and fills in the rest of it. The outcome's input is the one
 * at fault. False after a message, if there is no outcome: the host file cannot be used, say.
 */
bool cli_check_import(const cli_settings *settings, review_import *import, review_outcome *outcome);

#endif
