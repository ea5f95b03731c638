#include "formats/dhall/location.h"

#include "formats/dhall/eval.h"
#include "formats/dhall/parse.h"

static const struct {
    const char *prefix;
    const char *alternative;
} schemes[] = {
    [IMPORT_HTTP] = {"http://", "Remote"},      [IMPORT_HTTPS] = {"https://", "Remote"},
    [IMPORT_ABSOLUTE] = {"/", "Local"},         [IMPORT_HERE] = {"./", "Local"},
    [IMPORT_PARENT] = {"../", "Local"},         [IMPORT_HOME] = {"~/", "Local"},
    [IMPORT_ENVIRONMENT] = {"", "Environment"}, [IMPORT_MISSING] = {"missing", "Missing"},
};

/* `..` takes back the directory before it, unless that is among the first `fixed` items. */
static void add_directory(abp_buffer *path, size_t fixed, abp_span name)
{
    const term_item *items = (const void *)path->data;
    size_t count = path->size / sizeof *items;
    if (abp_span_is(name, "..") && count > fixed && !abp_span_is(items[count - 1].name, ".."))
        path->size -= sizeof *items;
    else if (!abp_span_is(name, "."))
        term_add_item(path, name, NULL);
}

const term *dhall_chain(dhall *d, abp_span parent, const term *child)
{
    if (child->op >= IMPORT_ENVIRONMENT)
        return child;
    term *chained = term_copy(d, child);
    abp_buffer path = dhall_buffer(d);
    if (child->op == IMPORT_HERE || child->op == IMPORT_PARENT) {
        chained->op = IMPORT_HERE;
        for (abp_span name = abp_span_split(&parent, '/'); parent.data;
             name = abp_span_split(&parent, '/'))
            add_directory(&path, 0, name);
        if (child->op == IMPORT_PARENT)
            add_directory(&path, 0, abp_span_of(".."));
    }
    for (size_t i = 0; i + 1 < child->count; i++)
        add_directory(&path, dhall_is_remote(child), child->items[i].name);
    term_add_item(&path, child->items[child->count - 1].name, NULL);
    return term_take_items(d, chained, &path);
}

abp_span dhall_location_text(dhall *d, const term *import)
{
    abp_buffer out = dhall_buffer(d);
    abp_buffer_add_text(&out, schemes[import->op].prefix);
    for (size_t i = 0; i < import->count; i++) {
        abp_buffer_add_text(&out, i ? "/" : "");
        abp_buffer_add_span(&out, import->items[i].name);
    }
    abp_buffer_add_text(&out, import->text.data ? "?" : "");
    abp_buffer_add_span(&out, import->text);
    return dhall_finish(d, &out);
}

const term *dhall_location_value(dhall *d, const term *import)
{
    const term *type = dhall_parse_snippet(
        d, abp_span_of("< Environment : Text | Local : Text | Missing | Remote : Text >"));
    const term *constructor = dhall_select(d, type, abp_span_of(schemes[import->op].alternative));
    if (import->op == IMPORT_MISSING)
        return constructor;
    return dhall_apply(d, constructor, term_leaf(d, TERM_TEXT, dhall_location_text(d, import)));
}
