#include "cli/authoring/clock.h"

#include "base/timestamp.h"
#include "cli/console/print.h"

#include <stdlib.h>
#include <time.h>

const char *cli_timestamp(const cli_call *call)
{
    uint64_t seconds = (uint64_t)time(NULL);
    const char *fixed = getenv("SOURCE_DATE_EPOCH");
    if (!fixed || !*fixed || cli_parse_number(fixed, ABP_LATEST_TIME, &seconds))
        return abp_timestamp_text(call->arena, (int64_t)seconds);
    cli_fail(call, NULL,
             "SOURCE_DATE_EPOCH must be a whole number of seconds, from 1970 to the year 9999");
    return NULL;
}
