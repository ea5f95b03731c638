/* What the flags of `seal` do to a draft before it is sealed. */
#ifndef ABP_CLI_AUTHORING_STEPS_H
#define ABP_CLI_AUTHORING_STEPS_H

#include "cli/authoring/draft.h"

/* `value` is the flag's. Returns CLI_YES or, after its messages, the command's exit code. */
typedef int cli_step(cli_draft *draft, const cli_settings *settings, const char *value);

/* Removes from its schemas the keywords that only describe, and notes which. */
cli_step cli_strip_annotations;

/* Numbers it after the release in the file named, unless it is further ahead, and dates it now. */
cli_step cli_follow_release;

/* Makes a deployment bind the release in the file named. */
cli_step cli_bind_release;

#endif
