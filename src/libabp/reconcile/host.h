/* What a host brings to an import, and the strict reading of a host file (grammar/host.cddl). */
#ifndef ABP_RECONCILE_HOST_H
#define ABP_RECONCILE_HOST_H

#include "demand/signers.h"
#include "reconcile/binding.h"
#include "reconcile/bounds.h"
#include "json/parse.h"

/* Everything is borrowed. */
typedef struct abp_host {
    abp_bound_set bounds;
    bool acknowledge;        /* protected bounds may be narrowed */
    const abp_json *support; /* as for abp_negotiate() */
    abp_vouchers vouchers;
    abp_observations observations;
    const abp_json *procedure; /* NULL if the host gave no procedure inputs */
} abp_host;

/* Denies any member that is unknown or of the wrong type, since skipping one would skip a check. */
bool abp_host_parse(abp_pass *pass, abp_span text, abp_document *file);

/* What such a file says to an import, but for its keys. `support` is NULL if it has none. */
bool abp_host_read(abp_pass *pass, const abp_json *root, abp_host *host);

#endif
