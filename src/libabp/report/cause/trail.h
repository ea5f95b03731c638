/* The way to a byte of JSON text, read from the text alone: it need not parse past that byte. */
#ifndef ABP_REPORT_CAUSE_TRAIL_H
#define ABP_REPORT_CAUSE_TRAIL_H

#include "base/denial.h"

typedef struct abp_trail {
    const char *path;    /* such as ports[0].name, short and escaped; "" at the root */
    const char *pointer; /* RFC 6901. It ends before a name that could be a secret, or holds NUL */
    size_t start;    /* the offset of the member's name; that of the byte if it is in no member */
    bool is_private; /* a name on the way, such as "password", marks what is there as a secret */
} abp_trail;

abp_trail abp_trail_to(abp_arena *arena, abp_span text, size_t offset);

typedef struct abp_trail_step {
    bool in_object;
    size_t index;
    abp_span name; /* as it is spelt; ABP_NO_SPAN until it has been read */
} abp_trail_step;

/* How far a text has been followed. Start it as all zeros. */
typedef struct abp_tracker {
    abp_trail_step steps[ABP_MAX_SUBJECT + 1]; /* from 1; the last serves every deeper level */
    size_t depth;
    size_t at;
    size_t offset; /* the last that was asked for */
} abp_tracker;

/* As abp_trail_to(), going on from the last offset unless this one is lower. */
abp_trail abp_track(abp_arena *arena, abp_tracker *tracker, abp_span text, size_t offset);

/* The offset of the quote that ends the string opened at `offset`, or else text.size. */
size_t abp_string_end(abp_span text, size_t offset);

/* Text from an input, short and escaped. What has the shape of a secret is left out. */
const char *abp_discreet(abp_arena *arena, abp_span text);

#endif
