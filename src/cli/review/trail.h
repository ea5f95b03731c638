/* The way to a byte of JSON text, read from the text alone: it need not parse past that byte. */
#ifndef ABP_CLI_REVIEW_TRAIL_H
#define ABP_CLI_REVIEW_TRAIL_H

#include "base/denial.h"

typedef struct review_trail {
    const char *path; /* such as ports[0].name, short and escaped; "" at the root */
    size_t start;     /* the offset of the member's name; that of the byte if it is in no member */
    bool is_private;  /* a name on the way, such as "password", marks what is there as a secret */
} review_trail;

review_trail review_trail_to(abp_arena *arena, abp_span text, size_t offset);

typedef struct review_step {
    bool in_object;
    size_t index;
    abp_span name; /* as it is spelt; ABP_NO_SPAN until it has been read */
} review_step;

/* How far a text has been followed. Start it as all zeros. */
typedef struct review_tracker {
    review_step steps[ABP_MAX_SUBJECT + 1]; /* from 1; the last serves every deeper level */
    size_t depth;
    size_t at;
    size_t offset; /* the last that was asked for */
} review_tracker;

/* As review_trail_to(), going on from the last offset unless this one is lower. */
review_trail review_track(abp_arena *arena, review_tracker *tracker, abp_span text, size_t offset);

/* The offset of the quote that ends the string opened at `offset`, or else text.size. */
size_t review_string_end(abp_span text, size_t offset);

/* Text from an input, short and escaped. What has the shape of a secret is left out. */
const char *review_excerpt(abp_arena *arena, abp_span text);

#endif
