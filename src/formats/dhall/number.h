/* Arithmetic on the magnitudes of Natural and Integer (see TERM_NATURAL), and doubles as text. */
#ifndef ABP_FORMATS_DHALL_NUMBER_H
#define ABP_FORMATS_DHALL_NUMBER_H

#include "formats/dhall/machine.h"

typedef enum magnitude_operation {
    MAGNITUDE_ADD,
    MAGNITUDE_MULTIPLY,
    MAGNITUDE_SUBTRACT, /* stops at zero */
} magnitude_operation;

abp_span magnitude_compute(dhall *d, magnitude_operation operation, abp_span a, abp_span b);
abp_span magnitude_of(dhall *d, uint64_t value);

/* Drops leading zeros, and refuses a number past the limit. */
abp_span magnitude_of_bytes(dhall *d, abp_span big_endian);

/* `digits` must be valid in `base`, which is 2, 10 or 16. */
abp_span magnitude_read(dhall *d, abp_span digits, int base);

/* Decimal digits, followed by a NUL. */
abp_span magnitude_write(dhall *d, abp_span magnitude);

/* UINT64_MAX if the number is that or more. */
uint64_t magnitude_clamp(abp_span magnitude);

/* The nearest double to a decimal literal of any length; an infinity if it is too large. */
double dhall_double_read(dhall *d, abp_span literal);

/* As Double/show writes it. */
abp_span dhall_double_write(dhall *d, double value);

#endif
