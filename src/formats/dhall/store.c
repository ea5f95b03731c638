#include "formats/dhall/store.h"

#include "files/read.h"
#include "formats/dhall/access.h"
#include "formats/dhall/binary.h"
#include "formats/dhall/parse.h"

#include <errno.h>

/*
 * Its nodes have no position, so a message points at the file that uses them. It has a budget of
 * its own, so that no verdict changes when the library grows.
 */
static const term *from_library(dhall *d, const char *pin)
{
    abp_span text = d->options.library ? d->options.library(&d->arena, pin) : ABP_NO_SPAN;
    dhall_spend(d, 1);
    if (!text.data)
        return NULL;
    dhall_budget *shared = d->budget;
    d->budget = dhall_alloc(d, 1, sizeof *d->budget);
    *d->budget = dhall_default_budget;
    const term *known = dhall_load(d, &dhall_nowhere, dhall_parse_snippet(d, text));
    d->budget = shared;
    return known;
}

/* The standard has a damaged entry ignored. Nor is one the input's fault, so it costs no bytes. */
const term *dhall_from_cache(dhall *d, const char *pin)
{
    abp_span bytes = ABP_NO_SPAN;
    if (!d->options.cache)
        return NULL;
    const char *path = abp_format(&d->arena, "%s/1220%s", d->options.cache, pin);
    dhall_spend(d, DHALL_FILE_STEPS);
    int error = file_read_regular(&d->arena, path, d->budget->bytes, &bytes);
    if (error == ENOMEM || error == EACCES || error == EIO)
        dhall_fail(d, DHALL_UNREADABLE, 0, "cannot read %s: %s",
                   dhall_excerpt(d, abp_span_of(path)), strerror(error));
    if (error || strcmp(dhall_hash_bytes(d, bytes), pin) != 0)
        return NULL;
    dhall_spend_bytes(d, bytes.size);
    return dhall_load(d, &dhall_nowhere, dhall_decode(d, bytes));
}

static void load_package(dhall *d, void *context)
{
    (void)context;
    const char *directory = d->options.package;
    d->options.package = NULL; /* it is tried once, and cannot supply its own imports */
    d->package = dhall_load_file(d, directory, "package.dhall");
    d->package_pin = dhall_hash(d, d->package->a);
}

/* The package is the caller's, so a fault in it says nothing about the input. */
static const term *from_package(dhall *d, const char *pin)
{
    if (d->options.package && dhall_try(d, load_package, NULL) != DHALL_OK) {
        d->status = d->status == DHALL_NO_MEMORY ? DHALL_NO_MEMORY : DHALL_UNREADABLE;
        dhall_fail_again(d);
    }
    return d->package_pin && strcmp(d->package_pin, pin) == 0 ? d->package : NULL;
}

const term *dhall_from_any_store(dhall *d, const char *pin)
{
    const term *known = from_library(d, pin);
    known = known ? known : dhall_from_cache(d, pin);
    return known ? known : from_package(d, pin);
}
