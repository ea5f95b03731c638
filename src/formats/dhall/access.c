#include "formats/dhall/access.h"

#include "files/confine.h"
#include "files/read.h"
#include "formats/dhall/location.h"

#include <errno.h>

static bool is_absence(int error)
{
    return error == ENOENT || error == ENOTDIR;
}

static _Noreturn void refuse_file(dhall *d, dhall_position at, abp_span path, int error)
{
    const char *name = dhall_excerpt(d, path);
    if (error == EXDEV)
        dhall_fail(d, DHALL_FORBIDDEN, at,
                   "%s leads out of the directory, or is a link that is absolute or leads nowhere",
                   name);
    if (error == EPERM)
        dhall_fail(d, DHALL_FORBIDDEN, at, "%s lies in .git, which is no part of the source", name);
    if (error == ENAMETOOLONG)
        dhall_fail(d, DHALL_LIMIT, at,
                   "%s is too long, or takes more than %d directories and links", name,
                   FILE_CONFINE_STEPS);
    if (is_absence(error))
        dhall_fail(d, DHALL_ABSENT, at, "there is no file %s", name);
    if (error == EISDIR || error == ENOTSUP || error == ENXIO)
        dhall_fail(d, DHALL_INVALID, at, "%s is not a regular file", name);
    dhall_fail(d, error == ENOMEM && !d->arena.exhausted ? DHALL_NO_MEMORY : DHALL_UNREADABLE, at,
               "cannot read %s: %s", name, strerror(error));
}

static int locate(dhall *d, const dhall_origin *file, const char **real)
{
    dhall_spend(d, DHALL_FILE_STEPS);
    return file->directory ? file_confine(&d->arena, file->directory, file->path, real) : ENOENT;
}

bool dhall_file_is_absent(dhall *d, const dhall_origin *file)
{
    const char *real;
    return is_absence(locate(d, file, &real));
}

abp_span dhall_read_file(dhall *d, const dhall_origin *file, dhall_position at)
{
    const char *real = NULL;
    abp_span bytes = ABP_NO_SPAN;
    int error = locate(d, file, &real);
    error = error ? error : file_read_regular(&d->arena, real, d->budget->bytes, &bytes);
    if (error)
        refuse_file(d, at, file->path, error);
    dhall_spend_bytes(d, bytes.size);
    return bytes;
}

dhall_origin dhall_file_of(dhall *d, const dhall_origin *origin, const term *import)
{
    return (dhall_origin){origin->directory,
                          dhall_location_text(d, dhall_chain(d, origin->path, import)), origin};
}

static void check_import(dhall *d, const dhall_origin *origin, const term *import)
{
    if (import->mode == AS_LOCATION && d->options.portable)
        dhall_fail(d, DHALL_FORBIDDEN, import->position,
                   "`as Location` can give another value on another machine");
    if (import->mode == AS_LOCATION || import->op == IMPORT_MISSING ||
        (dhall_is_remote(import) && import->b))
        return;
    const char *name = dhall_excerpt(d, dhall_location_text(d, import));
    if (import->op == IMPORT_ENVIRONMENT)
        dhall_fail(d, DHALL_FORBIDDEN, import->position, "env:%s would read the environment", name);
    if (dhall_is_remote(import))
        dhall_fail(d, DHALL_FORBIDDEN, import->position, "%s has no sha256 pin", name);
    if (import->op == IMPORT_ABSOLUTE || import->op == IMPORT_HOME)
        dhall_fail(d, DHALL_FORBIDDEN, import->position, "%s is not a relative path", name);
    const char *real;
    dhall_origin file = dhall_file_of(d, origin, import);
    if (abp_span_starts_with(file.path, "./../"))
        dhall_fail(d, DHALL_FORBIDDEN, import->position, "%s is outside the directory", name);
    int error = locate(d, &file, &real);
    if (error == EXDEV || error == EPERM || error == ENAMETOOLONG)
        refuse_file(d, import->position, file.path, error);
}

void dhall_check_hermetic(dhall *d, const dhall_origin *origin, const term *t)
{
    dhall_enter(d);
    for (; t; t = t->c) {
        d->position = t->position ? t->position : d->position;
        if (t->kind == TERM_IMPORT)
            check_import(d, origin, t);
        dhall_check_hermetic(d, origin, t->a);
        dhall_check_hermetic(d, origin, t->b);
        for (size_t i = 0; i < t->count; i++)
            dhall_check_hermetic(d, origin, t->items[i].value);
    }
    dhall_leave(d);
}
