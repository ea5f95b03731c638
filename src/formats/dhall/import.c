#include "formats/dhall/import.h"

#include "files/confine.h"
#include "files/read.h"
#include "formats/dhall/binary.h"
#include "formats/dhall/eval.h"
#include "formats/dhall/infer.h"
#include "formats/dhall/location.h"
#include "formats/dhall/parse.h"

#include <errno.h>

/* Roughly what the system calls for the longest path cost, in steps of the evaluator. */
enum { FILE_STEPS = 4000 };

/* What has been imported, under its pin or under its mode and path. */
struct dhall_memo {
    const struct dhall_memo *earlier;
    const char *directory;
    abp_span key;
    const term *known;
};

static const term *recall(dhall *d, const char *directory, const char *key)
{
    abp_span wanted = abp_span_of(key);
    dhall_spend(d, 1);
    for (const struct dhall_memo *memo = d->memos; memo; memo = memo->earlier)
        if (term_compare_names(d, memo->key, wanted) == 0 && memo->directory == directory)
            return memo->known;
    return NULL;
}

static const term *remember(dhall *d, const char *directory, const char *key, const term *known)
{
    struct dhall_memo *memo = dhall_alloc(d, 1, sizeof *memo);
    *memo = (struct dhall_memo){d->memos, directory, abp_span_of(key), known};
    d->memos = memo;
    return known;
}

static bool is_absence(int error)
{
    return error == ENOENT || error == ENOTDIR;
}

static _Noreturn void refuse_file(dhall *d, dhall_position at, abp_span path, int error)
{
    const char *name = dhall_excerpt(d, path);
    if (error == EXDEV)
        dhall_fail(d, DHALL_FORBIDDEN, at,
                   "%s leads out of the directory, or is a symbolic link to nothing", name);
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
    dhall_spend(d, FILE_STEPS);
    return file->directory ? file_confine(&d->arena, file->directory, file->path, real) : ENOENT;
}

static abp_span read_file(dhall *d, const dhall_origin *file, dhall_position at)
{
    const char *real = NULL;
    abp_span bytes = ABP_NO_SPAN;
    for (abp_span rest = file->path; rest.data;)
        if (file_is_git(abp_span_split(&rest, '/')))
            dhall_fail(d, DHALL_FORBIDDEN, at, "%s lies in .git, which is no part of the source",
                       dhall_excerpt(d, file->path));
    int error = locate(d, file, &real);
    error = error ? error : file_read_regular(&d->arena, real, d->budget->bytes, &bytes);
    if (error)
        refuse_file(d, at, file->path, error);
    dhall_spend_bytes(d, bytes.size);
    return bytes;
}

static const term *load_source(dhall *d, const dhall_origin *file, dhall_position at)
{
    for (const dhall_origin *outer = file->importer; outer; outer = outer->importer)
        if (term_compare_names(d, outer->path, file->path) == 0)
            dhall_fail(d, DHALL_INVALID, at, "%s imports itself", dhall_excerpt(d, file->path));
    abp_span text = read_file(d, file, at);
    const char *name = file_join(&d->arena, file->directory, file->path.data + strlen("./"));
    return dhall_load(d, file, dhall_parse(d, name, text));
}

const term *dhall_load_file(dhall *d, const char *directory, const char *name)
{
    dhall_origin file = {directory, abp_span_of(abp_format(&d->arena, "./%s", name)), NULL};
    return load_source(d, &file, 0);
}

static const term *load_data(dhall *d, const dhall_origin *file, const term *import)
{
    abp_span bytes = read_file(d, file, import->position);
    bool text = import->mode == AS_TEXT;
    if (text && abp_utf8_valid_size(bytes) != bytes.size)
        dhall_fail(d, DHALL_INVALID, import->position,
                   "%s is not UTF-8; if it is UTF-16 or Latin-1, save it as UTF-8",
                   dhall_excerpt(d, file->path));
    return term_new(d, TERM_KNOWN, term_leaf(d, text ? TERM_TEXT : TERM_BYTES, bytes),
                    builtin_term(text ? BUILTIN_TEXT : BUILTIN_BYTES));
}

static dhall_origin file_of(dhall *d, const dhall_origin *origin, const term *import)
{
    return (dhall_origin){origin->directory,
                          dhall_location_text(d, dhall_chain(d, origin->path, import)), origin};
}

static const term *import_file(dhall *d, const dhall_origin *origin, const term *import)
{
    dhall_origin file = file_of(d, origin, import);
    const char *key = abp_format(&d->arena, "%d%s", (int)import->mode, file.path.data);
    const term *known = recall(d, file.directory, key);
    if (known)
        return known;
    known = import->mode == AS_CODE ? load_source(d, &file, import->position)
                                    : load_data(d, &file, import);
    return remember(d, file.directory, key, known);
}

static const dhall_origin nowhere = {NULL, ABP_SPAN_INIT("./"), NULL};

static const term *from_library(dhall *d, const char *pin)
{
    abp_span text = d->options.library ? d->options.library(&d->arena, pin) : ABP_NO_SPAN;
    dhall_spend(d, 1);
    return text.data ? dhall_load(d, &nowhere, dhall_parse(d, "(built in)", text)) : NULL;
}

/* The standard has a damaged entry ignored. */
static const term *from_cache(dhall *d, const char *pin)
{
    abp_span bytes = ABP_NO_SPAN;
    if (!d->options.cache)
        return NULL;
    const char *path = abp_format(&d->arena, "%s/1220%s", d->options.cache, pin);
    dhall_spend(d, FILE_STEPS);
    int error = file_read_regular(&d->arena, path, d->budget->bytes, &bytes);
    if (error && !is_absence(error))
        refuse_file(d, 0, abp_span_of(path), error);
    dhall_spend_bytes(d, bytes.size);
    if (error || strcmp(dhall_hash_bytes(d, bytes), pin) != 0)
        return NULL;
    return dhall_load(d, &nowhere, dhall_decode(d, bytes));
}

static void load_package(dhall *d, void *known)
{
    const char *directory = d->options.package;
    d->options.package = NULL; /* it is tried once, and cannot supply its own imports */
    *(const term **)known = dhall_load_file(d, directory, "package.dhall");
}

/* The package is the caller's, so a fault in it says nothing about the input. */
static const term *from_package(dhall *d, const char *pin)
{
    const term *known = NULL;
    if (!d->options.package)
        return NULL;
    if (dhall_try(d, load_package, &known) != DHALL_OK) {
        d->status = d->status == DHALL_NO_MEMORY ? DHALL_NO_MEMORY : DHALL_UNREADABLE;
        dhall_fail_again(d);
    }
    remember(d, NULL, dhall_hash(d, known->a), known);
    return recall(d, NULL, pin);
}

static const term *verified(dhall *d, const term *import, const char *pin, const term *known)
{
    const char *actual = dhall_hash(d, known->a);
    if (strcmp(actual, pin) != 0)
        dhall_fail(d, DHALL_INVALID, import->position,
                   "the import does not match its pin: it has sha256:%s", actual);
    return known;
}

static const term *import_pinned(dhall *d, const dhall_origin *origin, const term *import)
{
    static const term *(*const stores[])(dhall *, const char *) = {from_cache, from_library,
                                                                   from_package};
    const char *pin = dhall_hex(d, import->b->text);
    bool local = import->op == IMPORT_HERE || import->op == IMPORT_PARENT;
    const term *known = local ? NULL : recall(d, NULL, pin);
    if (known)
        return known;
    for (size_t i = 0; !known && i < (local ? 1 : ABP_COUNT(stores)); i++)
        known = stores[i](d, pin);
    if (known)
        return remember(d, NULL, pin, verified(d, import, pin, known));
    if (local)
        return verified(d, import, pin, import_file(d, origin, import));
    dhall_fail(d, dhall_is_remote(import) ? DHALL_UNKNOWN_PIN : DHALL_ABSENT, import->position,
               "nothing at hand has the pin sha256:%s, and nothing is downloaded", pin);
}

static const term *resolve_import(dhall *d, const dhall_origin *origin, const term *import)
{
    const term *known;
    d->position = import->position ? import->position : d->position;
    if (import->mode == AS_LOCATION) {
        const term *value = dhall_location_value(d, dhall_chain(d, origin->path, import));
        known = dhall_load(d, &nowhere, value);
    } else if (import->b) {
        known = import_pinned(d, origin, import);
    } else if (import->op == IMPORT_MISSING) {
        dhall_fail(d, DHALL_ABSENT, import->position, "`missing` has no alternative that resolves");
    } else {
        known = import_file(d, origin, import);
    }
    term *placed = term_copy(d, known);
    placed->position = import->position;
    return placed;
}

typedef struct attempt {
    const dhall_origin *origin;
    const term *expression;
} attempt;

static const term *resolve(dhall *d, const dhall_origin *origin, const term *t);

static void try_resolving(dhall *d, void *context)
{
    attempt *a = context;
    a->expression = resolve(d, a->origin, a->expression);
}

static bool share_a_pin(const term *left, const term *right)
{
    return left->kind == TERM_IMPORT && right->kind == TERM_IMPORT && left->b && right->b &&
           right->mode != AS_LOCATION && abp_span_equal(left->b->text, right->b->text);
}

/* With a network an unknown pin would resolve, so only the same pin may stand in for it. */
static const term *resolve_alternative(dhall *d, const dhall_origin *origin, const term *t)
{
    attempt first = {origin, t->a};
    dhall_status status = dhall_try(d, try_resolving, &first);
    if (status == DHALL_OK)
        return first.expression;
    if (status != DHALL_ABSENT && !(status == DHALL_UNKNOWN_PIN && share_a_pin(t->a, t->b)))
        dhall_fail_again(d);
    return resolve(d, origin, t->b);
}

/* In place: the nodes are the parser's or the decoder's, and nothing else has seen them. */
static const term *resolve(dhall *d, const dhall_origin *origin, const term *t)
{
    if (!t)
        return NULL;
    dhall_enter(d);
    const term *result = t;
    for (const term **slot = &result; *slot; slot = &((term *)*slot)->c) {
        term *node = (term *)*slot;
        if (node->kind == TERM_IMPORT || term_is_operation(node, OP_ALTERNATIVE)) {
            *slot =
                (node->kind == TERM_IMPORT ? resolve_import : resolve_alternative)(d, origin, node);
            break;
        }
        if (node->a)
            node->a = resolve(d, origin, node->a);
        if (node->b)
            node->b = resolve(d, origin, node->b);
        for (size_t i = 0; i < node->count; i++)
            ((term_item *)node->items)[i].value = resolve(d, origin, node->items[i].value);
    }
    dhall_leave(d);
    return result;
}

static void check_import(dhall *d, const dhall_origin *origin, const term *import)
{
    if (import->op == IMPORT_MISSING || (dhall_is_remote(import) && import->b))
        return;
    const char *name = dhall_excerpt(d, dhall_location_text(d, import));
    if (import->op == IMPORT_ENVIRONMENT)
        dhall_fail(d, DHALL_FORBIDDEN, import->position, "env:%s would read the environment", name);
    if (dhall_is_remote(import))
        dhall_fail(d, DHALL_FORBIDDEN, import->position, "%s has no sha256 pin", name);
    if (import->op == IMPORT_ABSOLUTE || import->op == IMPORT_HOME)
        dhall_fail(d, DHALL_FORBIDDEN, import->position, "%s is not a relative path", name);
    const char *real;
    dhall_origin file = file_of(d, origin, import);
    if (abp_span_starts_with(file.path, "./../"))
        dhall_fail(d, DHALL_FORBIDDEN, import->position, "%s is outside the directory", name);
    int error = locate(d, &file, &real);
    if (error == EXDEV || error == ENAMETOOLONG)
        refuse_file(d, import->position, file.path, error);
}

/* Every import written counts, even one that `?` would never reach. A location reads nothing. */
static void check_hermetic(dhall *d, const dhall_origin *origin, const term *t)
{
    dhall_enter(d);
    for (; t; t = t->c) {
        d->position = t->position ? t->position : d->position;
        if (t->kind == TERM_IMPORT && t->mode != AS_LOCATION)
            check_import(d, origin, t);
        check_hermetic(d, origin, t->a);
        check_hermetic(d, origin, t->b);
        for (size_t i = 0; i < t->count; i++)
            check_hermetic(d, origin, t->items[i].value);
    }
    dhall_leave(d);
}

const term *dhall_resolve(dhall *d, const dhall_origin *origin, const term *expression)
{
    check_hermetic(d, origin, expression);
    return resolve(d, origin, expression);
}

const term *dhall_load(dhall *d, const dhall_origin *origin, const term *expression)
{
    dhall_enter(d);
    const term *resolved = dhall_resolve(d, origin, expression);
    const term *type = dhall_infer(d, NULL, resolved);
    const term *known = term_new(d, TERM_KNOWN, dhall_eval(d, NULL, resolved), type);
    dhall_leave(d);
    return known;
}
