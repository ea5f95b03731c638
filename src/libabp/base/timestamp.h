/* The protocol's profile of RFC 3339: YYYY-MM-DDTHH:MM:SSZ, a real date, no leap second. */
#ifndef ABP_BASE_TIMESTAMP_H
#define ABP_BASE_TIMESTAMP_H

#include "base/buffer.h"

/* The first second of the year 0000, and the last of 9999. */
#define ABP_EARLIEST_TIME INT64_C(-62167219200)
#define ABP_LATEST_TIME INT64_C(253402300799)

/* Whether `text` is a timestamp; if so, `seconds` is its distance from 1970-01-01T00:00:00Z. */
bool abp_timestamp_parse(abp_span text, int64_t *seconds);

/* The way back, for a time within those years. */
const char *abp_timestamp_text(abp_arena *arena, int64_t seconds);

#endif
