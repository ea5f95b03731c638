/* Hermetic imports: files inside one directory, and pinned expressions that are at hand. */
#ifndef ABP_FORMATS_DHALL_IMPORT_H
#define ABP_FORMATS_DHALL_IMPORT_H

#include "formats/dhall/term.h"

/* The file that an expression stands in. */
typedef struct dhall_origin {
    const char *directory; /* NULL if no file may be read */
    abp_span path;         /* from the top of the directory, starting with "./" */
    const struct dhall_origin *importer;
} dhall_origin;

/* The origin of an expression that can import no file. */
extern const dhall_origin dhall_nowhere;

/* The expression with each import replaced by a TERM_KNOWN, and each `?` by one of its sides. */
const term *dhall_resolve(dhall *d, const dhall_origin *origin, const term *expression);

/* The same for a part of such an expression, and for a part that is a `?`. */
const term *dhall_resolve_checked(dhall *d, const dhall_origin *origin, const term *t);
const term *dhall_resolve_alternative(dhall *d, const dhall_origin *origin, const term *t);

/* These resolve, check and evaluate. They give a TERM_KNOWN: the value and its type. */
const term *dhall_load(dhall *d, const dhall_origin *origin, const term *expression);
const term *dhall_load_file(dhall *d, const char *directory, const char *name);

#endif
