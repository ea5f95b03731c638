/* Where pinned expressions are found. Each function gives a TERM_KNOWN, or NULL. */
#ifndef ABP_FORMATS_DHALL_STORE_H
#define ABP_FORMATS_DHALL_STORE_H

#include "formats/dhall/term.h"

/* The caller has yet to compare the value's hash with the pin. */
const term *dhall_from_cache(dhall *d, const char *pin);
const term *dhall_from_any_store(dhall *d, const char *pin);

#endif
