/* Passing over the members of another program's JSON that its reader has no use for. */
#ifndef ABP_JSON_SKIM_H
#define ABP_JSON_SKIM_H

#include "base/arena.h"

/* The members to keep, ended by one with no name. */
typedef struct abp_wanted {
    const char *name;
    const struct abp_wanted *within; /* likewise for its own members; NULL to keep it whole */
} abp_wanted;

/*
 * A copy of an object's text with spaces in place of all other members, so that offsets hold. Those
 * are not read: only their quotes, brackets, commas and colons must be in order. From any fault on,
 * the text is left for the parser. ABP_NO_SPAN when out of memory.
 */
abp_span abp_json_skim(abp_arena *arena, abp_span text, const abp_wanted *wanted);

#endif
