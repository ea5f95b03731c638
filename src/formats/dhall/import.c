#include "formats/dhall/import.h"

#include "base/typed.h"
#include "files/path.h"
#include "formats/dhall/access.h"
#include "formats/dhall/binary.h"
#include "formats/dhall/eval.h"
#include "formats/dhall/infer.h"
#include "formats/dhall/location.h"
#include "formats/dhall/parse.h"
#include "formats/dhall/store.h"

const dhall_origin dhall_nowhere = {NULL, ABP_SPAN_INIT("./"), NULL};

/* What has been imported, under its pin or under its mode and path. */
struct dhall_memo {
    const struct dhall_memo *earlier;
    const char *directory;
    abp_span key;
    const term *known;
    bool varies;
};

static const term *recall(dhall *d, const char *directory, const char *key)
{
    abp_span wanted = abp_span_of(key);
    dhall_spend(d, 1);
    for (const struct dhall_memo *memo = d->memos; memo; memo = memo->earlier) {
        if (term_compare_names(d, memo->key, wanted) == 0 && memo->directory == directory) {
            d->variations += memo->varies;
            return memo->known;
        }
    }
    return NULL;
}

static const term *remember(dhall *d, const char *directory, const char *key, const term *known,
                            bool varies)
{
    struct dhall_memo *memo = dhall_alloc(d, 1, sizeof *memo);
    *memo = (struct dhall_memo){d->memos, directory, abp_span_of(key), known, varies};
    d->memos = memo;
    return known;
}

static const char *name_of(dhall *d, const dhall_origin *file)
{
    return file_join(&d->arena, file->directory, file->path.data + strlen("./"));
}

static const term *load_source(dhall *d, const dhall_origin *file, dhall_position at)
{
    for (const dhall_origin *outer = file->importer; outer; outer = outer->importer)
        if (term_compare_names(d, outer->path, file->path) == 0)
            dhall_fail(d, DHALL_INVALID, at, "%s imports itself", dhall_excerpt(d, file->path));
    abp_span text = dhall_read_file(d, file, at);
    return dhall_load(d, file, dhall_parse(d, name_of(d, file), text));
}

const term *dhall_load_file(dhall *d, const char *directory, const char *name)
{
    dhall_origin file = {directory, abp_span_of(abp_format(&d->arena, "./%s", name)), NULL};
    return load_source(d, &file, 0);
}

static const term *load_data(dhall *d, const dhall_origin *file, const term *import)
{
    abp_span bytes = dhall_read_file(d, file, import->position);
    bool text = import->mode == AS_TEXT;
    if (text && abp_utf8_valid_size(bytes) != bytes.size)
        dhall_fail(d, DHALL_INVALID, import->position, "%s is not text: %s",
                   dhall_excerpt(d, file->path), abp_typed_text(bytes).fault);
    term *value = term_leaf(d, text ? TERM_TEXT : TERM_BYTES, bytes);
    if (text)
        value->position = dhall_add_source(d, name_of(d, file), bytes)->start;
    return term_new(d, TERM_KNOWN, value, builtin_term(text ? BUILTIN_TEXT : BUILTIN_BYTES));
}

static const term *import_file(dhall *d, const dhall_origin *origin, const term *import)
{
    dhall_origin file = dhall_file_of(d, origin, import);
    const char *key = abp_format(&d->arena, "%d%s", (int)import->mode, file.path.data);
    const term *known = recall(d, file.directory, key);
    if (known)
        return known;
    size_t before = d->variations;
    known = import->mode == AS_CODE ? load_source(d, &file, import->position)
                                    : load_data(d, &file, import);
    return remember(d, file.directory, key, known, d->variations > before);
}

static const term *verified(dhall *d, const term *import, const char *pin, const term *known)
{
    const char *actual = dhall_hash(d, known->a);
    if (strcmp(actual, pin) != 0)
        dhall_fail(d, DHALL_INVALID, import->position,
                   "the import does not match its pin: it has sha256:%s", actual);
    return known;
}

/* The standard asks the cache first, but a machine without that entry would evaluate the file. */
static const term *import_pinned_file(dhall *d, const dhall_origin *origin, const term *import)
{
    const char *pin = dhall_hex(d, import->b->text);
    dhall_origin file = dhall_file_of(d, origin, import);
    const term *cached = d->options.portable ? NULL : dhall_from_cache(d, pin);
    d->variations += dhall_file_is_absent(d, &file);
    return verified(d, import, pin, cached ? cached : import_file(d, origin, import));
}

/* Nothing is sent, but whoever fetches the URL evaluates its headers and all that they import. */
static const term *import_by_pin(dhall *d, const dhall_origin *origin, const term *import)
{
    const char *pin = dhall_hex(d, import->b->text);
    if (import->a)
        dhall_load(d, origin, import->a);
    const term *known = recall(d, NULL, pin);
    if (!known && (known = dhall_from_any_store(d, pin)))
        remember(d, NULL, pin, verified(d, import, pin, known), true);
    d->variations++;
    if (known)
        return known;
    if (dhall_is_remote(import))
        d->unknown_url = dhall_location_text(d, import);
    dhall_fail(d, dhall_is_remote(import) ? DHALL_UNKNOWN_PIN : DHALL_ABSENT, import->position,
               "nothing at hand has the pin sha256:%s, and nothing is downloaded", pin);
}

static const term *resolve_import(dhall *d, const dhall_origin *origin, const term *import)
{
    const term *known;
    d->position = import->position ? import->position : d->position;
    if (import->mode == AS_LOCATION) {
        const term *value = dhall_location_value(d, dhall_chain(d, origin->path, import));
        known = dhall_load(d, &dhall_nowhere, value);
    } else if (import->b) {
        bool local = import->op == IMPORT_HERE || import->op == IMPORT_PARENT;
        known = (local ? import_pinned_file : import_by_pin)(d, origin, import);
    } else if (import->op == IMPORT_MISSING) {
        dhall_fail(d, DHALL_ABSENT, import->position, "`missing` has no alternative that resolves");
    } else {
        known = import_file(d, origin, import);
    }
    term *placed = term_copy(d, known);
    placed->position = import->position;
    return placed;
}

/* In place: the nodes are the parser's or the decoder's, and nothing else has seen them. */
const term *dhall_resolve_checked(dhall *d, const dhall_origin *origin, const term *t)
{
    if (!t)
        return NULL;
    dhall_enter(d);
    const term *result = t;
    for (const term **slot = &result; *slot; slot = &((term *)*slot)->c) {
        term *node = (term *)*slot;
        if (node->kind == TERM_IMPORT || term_is_operation(node, OP_ALTERNATIVE)) {
            *slot = (node->kind == TERM_IMPORT ? resolve_import
                                               : dhall_resolve_alternative)(d, origin, node);
            break;
        }
        if (node->a)
            node->a = dhall_resolve_checked(d, origin, node->a);
        if (node->b)
            node->b = dhall_resolve_checked(d, origin, node->b);
        for (size_t i = 0; i < node->count; i++)
            ((term_item *)node->items)[i].value =
                dhall_resolve_checked(d, origin, node->items[i].value);
    }
    dhall_leave(d);
    return result;
}

const term *dhall_resolve(dhall *d, const dhall_origin *origin, const term *expression)
{
    dhall_check_hermetic(d, origin, expression);
    return dhall_resolve_checked(d, origin, expression);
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
