/* The built-in functions. Each takes all its arguments as values, and gives NULL if it is stuck. */
#ifndef ABP_FORMATS_DHALL_FUNCTION_H
#define ABP_FORMATS_DHALL_FUNCTION_H

#include "formats/dhall/term.h"

typedef const term *dhall_function(dhall *d, const term *const *arguments);

dhall_function dhall_natural_fold, dhall_natural_is_zero, dhall_natural_even, dhall_natural_odd,
    dhall_natural_to_integer, dhall_natural_subtract, dhall_integer_to_double, dhall_integer_negate,
    dhall_integer_clamp, dhall_list_fold, dhall_list_length, dhall_list_head, dhall_list_last,
    dhall_list_indexed, dhall_list_reverse, dhall_text_show, dhall_text_replace;

/* The show of Natural, Integer, Double, Date, Time and TimeZone. */
dhall_function dhall_scalar_show;

#endif
