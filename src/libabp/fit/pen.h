/* Writing sketches as JSON. */
#ifndef ABP_FIT_PEN_H
#define ABP_FIT_PEN_H

#include "fit/sketch.h"

/* Start one as `abp_pen pen = {.out.arena = arena, .used.arena = arena};`. */
typedef struct abp_pen {
    abp_buffer out;
    abp_index used; /* the definitions that were referred to, by name */
    size_t schemas;
    size_t depth;
    bool is_overfull; /* it has cut short what could never fit a blueprint */
} abp_pen;

/* Without the definitions that it refers to. */
void abp_put_sketch(abp_pen *pen, const abp_sketch *sketch);

/* With them. The root is NULL unless it is a schema that a blueprint may hold. */
abp_schema abp_sketch_write(abp_pen *pen, const abp_sketch *sketch);

#endif
