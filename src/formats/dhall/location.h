/* Where an import points: paths made canonical, and relative to the top of the directory. */
#ifndef ABP_FORMATS_DHALL_LOCATION_H
#define ABP_FORMATS_DHALL_LOCATION_H

#include "formats/dhall/term.h"

/* The import `child` as seen from the file `parent`, a path from the top. */
const term *dhall_chain(dhall *d, abp_span parent, const term *child);

/* As Dhall writes it, but without quotes; an environment variable is its bare name. */
abp_span dhall_location_text(dhall *d, const term *import);

/* The value of `import as Location`. */
const term *dhall_location_value(dhall *d, const term *import);

static inline bool dhall_is_remote(const term *import)
{
    return import->op == IMPORT_HTTP || import->op == IMPORT_HTTPS;
}

#endif
