/* The time that goes into what is being made. */
#ifndef ABP_CLI_AUTHORING_CLOCK_H
#define ABP_CLI_AUTHORING_CLOCK_H

#include "base/arena.h"

#define CLOCK_FAULT                                                                                \
    "SOURCE_DATE_EPOCH must be a whole number of seconds, from 1970 to the year 9999"

/* SOURCE_DATE_EPOCH if it is set, or else the present, as a timestamp. NULL for CLOCK_FAULT. */
const char *clock_timestamp(abp_arena *arena);

#endif
