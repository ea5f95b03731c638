/* A closed value as JSON text: the two views that dhall_result describes. */
#ifndef ABP_FORMATS_DHALL_JSON_H
#define ABP_FORMATS_DHALL_JSON_H

#include "formats/dhall/term.h"

/* `positions` gets an array with the dhall_position of each JSON value, in the order written. */
abp_span dhall_json_value(dhall *d, const term *value, abp_span *positions);
abp_span dhall_json_shape(dhall *d, const term *value);

#endif
