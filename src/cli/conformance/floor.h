/* The applicability floor: which classes of case a corpus must have for each surface. */
#ifndef ABP_CLI_CONFORMANCE_FLOOR_H
#define ABP_CLI_CONFORMANCE_FLOOR_H

#include <stdint.h>

enum { FLOOR_SURFACES = 19, FLOOR_CLASSES = 31 };

typedef struct floor_row {
    const char *surface;
    uint32_t required; /* bit n stands for floor_classes[n] */
} floor_row;

/* Ended by NULL. */
extern const char *const floor_classes[FLOOR_CLASSES + 1];

extern const floor_row floor_rows[FLOOR_SURFACES];

#endif
