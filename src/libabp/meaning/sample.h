/* Values that a search has made up. They share their parts, and may be too large to write. */
#ifndef ABP_MEANING_SAMPLE_H
#define ABP_MEANING_SAMPLE_H

#include "base/buffer.h"
#include "meaning/work.h"
#include "json/value.h"

typedef struct abp_sample {
    abp_json_type type;
    double measure; /* a number's value, a string's length, or a container's count of children */
    double size;    /* about the bytes of its JSON */

    /* A boolean, a string, or the name of an object's last member. NULL: a text no schema has. */
    const abp_record *text;

    /* A container that is not empty: a shorter one, and then the child that fills it up. */
    const struct abp_sample *start;
    const struct abp_sample *child;
} abp_sample;

/* The container `start`, with one more child. */
abp_sample abp_sample_with(const abp_sample *start, const abp_record *name,
                           const abp_sample *child);

/* An array whose last item is repeated until it has `count`. */
abp_sample abp_sample_filled(const abp_sample *array, double count);

/* Writes one whose size is known to be small. What it makes up is not among `texts`. */
void abp_put_sample(abp_buffer *out, const abp_table *texts, const abp_sample *sample);

#endif
