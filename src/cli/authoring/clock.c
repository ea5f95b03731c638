#include "cli/authoring/clock.h"

#include "base/timestamp.h"
#include "cli/console/print.h"

#include <stdlib.h>
#include <time.h>

static bool read_clock(struct tm *parts)
{
    uint64_t seconds = (uint64_t)time(NULL);
    const char *fixed = getenv("SOURCE_DATE_EPOCH");
    if (fixed && *fixed && !cli_parse_number(fixed, ABP_LATEST_TIME, &seconds))
        return false;
    time_t now = (time_t)seconds;
    return (uint64_t)now == seconds && gmtime_r(&now, parts);
}

const char *cli_timestamp(const cli_call *call)
{
    struct tm parts;
    char text[sizeof "YYYY-MM-DDTHH:MM:SSZ"];
    if (read_clock(&parts) && strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &parts))
        return abp_format(call->arena, "%s", text);
    cli_fail(call, NULL,
             "SOURCE_DATE_EPOCH must be a whole number of seconds, from 1970 to the year 9999");
    return NULL;
}
