#include "fit/uri.h"

#include "base/buffer.h"

/* Each part keeps its delimiter, so an absent part is an empty one. */
typedef struct uri {
    abp_span scheme, authority, path, query, fragment;
} uri;

static abp_span take_until(abp_span *rest, size_t from, const char *stops)
{
    abp_span part = {rest->data, from};
    while (part.size < rest->size && !abp_is_among(rest->data[part.size], stops))
        part.size++;
    *rest = abp_span_after(*rest, part.size);
    return part;
}

static uri split(abp_span text)
{
    uri parts = {0};
    abp_span rest = text;
    size_t scheme = take_until(&rest, 0, ":/?#").size;
    parts.scheme =
        (abp_span){text.data, scheme && abp_span_starts_with(rest, ":") ? scheme + 1 : 0};
    rest = abp_span_after(text, parts.scheme.size);
    if (abp_span_starts_with(rest, "//"))
        parts.authority = take_until(&rest, 2, "/?#");
    parts.path = take_until(&rest, 0, "?#");
    parts.query = take_until(&rest, 0, "#");
    parts.fragment = rest;
    return parts;
}

/* §5.2.4 */
static void put_without_dots(abp_buffer *out, abp_span path)
{
    if (abp_span_starts_with(path, "/"))
        abp_buffer_add_char(out, '/');
    size_t top = out->size;
    for (abp_span rest = abp_span_after(path, abp_span_starts_with(path, "/")); rest.data;) {
        abp_span segment = abp_span_split(&rest, '/');
        if (abp_span_is(segment, "..")) {
            out->size -= out->size > top;
            while (out->size > top && out->data[out->size - 1] != '/')
                out->size--;
        } else if (!abp_span_is(segment, ".")) {
            abp_buffer_add_span(out, segment);
            abp_buffer_add_text(out, rest.data ? "/" : "");
        }
    }
}

/* §5.2.3 */
static abp_span merge_paths(abp_arena *arena, const uri *base, abp_span path)
{
    abp_span folder = base->authority.size && !base->path.size ? abp_span_of("/") : base->path;
    while (folder.size && !abp_span_ends_with(folder, "/"))
        folder.size--;
    abp_buffer merged = {.arena = arena};
    abp_buffer_add_span(&merged, folder);
    abp_buffer_add_span(&merged, path);
    return abp_buffer_span(&merged);
}

static void put_lower(abp_buffer *out, abp_span text)
{
    for (size_t i = 0; i < text.size; i++)
        abp_buffer_add_char(out, abp_to_lower(text.data[i]));
}

abp_span abp_uri_resolve(abp_arena *arena, abp_span base, abp_span reference)
{
    uri from = split(base);
    uri to = split(reference);
    if (!to.scheme.size && !to.authority.size) {
        to.authority = from.authority;
        if (!to.path.size) {
            to.path = from.path;
            to.query = to.query.size ? to.query : from.query;
        } else if (to.path.data[0] != '/') {
            to.path = merge_paths(arena, &from, to.path);
        }
    }
    abp_buffer out = {.arena = arena};
    put_lower(&out, to.scheme.size ? to.scheme : from.scheme);
    put_lower(&out, to.authority);
    put_without_dots(&out, to.path);
    abp_buffer_add_span(&out, to.query);
    if (!abp_span_is(to.fragment, "#") && !abp_span_is(to.fragment, "#/"))
        abp_buffer_add_span(&out, to.fragment);
    return abp_buffer_span(&out);
}

abp_span abp_uri_token(abp_arena *arena, abp_span token)
{
    abp_buffer out = {.arena = arena};
    bool after_tilde = false;
    for (size_t i = 0; i < token.size; i++) {
        char c = token.data[i];
        if (c == '%' && i + 2 < token.size && abp_hex_value(token.data[i + 1]) >= 0 &&
            abp_hex_value(token.data[i + 2]) >= 0) {
            c = (char)(abp_hex_value(token.data[i + 1]) * 16 + abp_hex_value(token.data[i + 2]));
            i += 2;
        }
        if (after_tilde && out.size && (c == '0' || c == '1'))
            out.data[out.size - 1] = c == '0' ? '~' : '/';
        else
            abp_buffer_add_char(&out, c);
        after_tilde = c == '~';
    }
    return abp_buffer_span(&out);
}
