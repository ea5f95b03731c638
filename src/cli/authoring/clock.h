/* The time that goes into what is being made. */
#ifndef ABP_CLI_AUTHORING_CLOCK_H
#define ABP_CLI_AUTHORING_CLOCK_H

#include "cli/console/command.h"

/* SOURCE_DATE_EPOCH if it is set, or else the present, as a timestamp. NULL after a message. */
const char *cli_timestamp(const cli_call *call);

#endif
