#include "cli/authoring/clock.h"

#include "base/buffer.h"

#include <stdlib.h>
#include <time.h>

#define END_OF_9999 253402300799LL

const char *clock_timestamp(abp_arena *arena)
{
    time_t now = time(NULL);
    const char *fixed = getenv("SOURCE_DATE_EPOCH");
    if (fixed && *fixed) {
        char *end;
        long long seconds = strtoll(fixed, &end, 10);
        now = (time_t)seconds;
        if (!abp_is_digit(*fixed) || *end || seconds > END_OF_9999 || now != seconds)
            return NULL;
    }
    struct tm parts;
    char text[sizeof "YYYY-MM-DDTHH:MM:SSZ"];
    if (!gmtime_r(&now, &parts) || !strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &parts))
        return NULL;
    return abp_format(arena, "%s", text);
}
