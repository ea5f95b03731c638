#include "fit/links.h"

#include "base/buffer.h"
#include "fit/uri.h"

static abp_link_note *note_of(const abp_links *links, const abp_json *value)
{
    return &links->notes[value - links->root];
}

static void set_base(abp_links *links, const abp_json *schema, abp_span base)
{
    for (const abp_json *within = schema; within < abp_json_next(schema); within++)
        note_of(links, within)->base = base;
}

bool abp_links_begin(abp_links *links, abp_arena *arena, const abp_json *root)
{
    *links = (abp_links){arena, root, abp_arena_array(arena, root->extent, sizeof *links->notes),
                         abp_index_new(arena, 0)};
    if (links->notes)
        set_base(links, root, abp_span_of(""));
    return links->notes != NULL;
}

bool abp_links_identify(abp_links *links, const abp_json *schema, abp_span id)
{
    abp_span base = abp_uri_resolve(links->arena, note_of(links, schema)->base, id);
    if (base.size > ABP_LONGEST_BASE)
        return false;
    abp_index_add(&links->resources, base, schema);
    set_base(links, schema, base);
    return true;
}

void abp_links_anchor(abp_links *links, const abp_json *schema, abp_span name)
{
    abp_span fragment = abp_span_of(abp_format(links->arena, "#%.*s", (int)name.size, name.data));
    abp_index_add(&links->resources,
                  abp_uri_resolve(links->arena, note_of(links, schema)->base, fragment), schema);
}

const abp_json *abp_links_child(abp_links *links, const abp_json *container, abp_span name)
{
    if (!abp_json_count(container))
        return NULL;
    abp_link_note *note = note_of(links, container);
    if (!note->children) {
        note->children = abp_arena_alloc(links->arena, sizeof *note->children);
        if (!note->children)
            return NULL;
        abp_index *index = note->children;
        *index = abp_index_new(links->arena, container->size);
        ABP_JSON_EACH (child, container)
            abp_index_add(index,
                          child->name ? abp_json_name(child)
                                      : abp_span_of(abp_format(links->arena, "%zu", index->count)),
                          child);
        abp_index_sort(index);
    }
    return abp_json_lookup(note->children, name);
}

static const abp_json *follow(abp_links *links, const abp_json *value, abp_span pointer)
{
    if (pointer.data && abp_span_split(&pointer, '/').size)
        return NULL;
    while (value && pointer.data)
        value = abp_links_child(links, value,
                                abp_uri_token(links->arena, abp_span_split(&pointer, '/')));
    return value;
}

abp_link abp_links_resolve(abp_links *links, const abp_json *reference)
{
    abp_span uri =
        abp_uri_resolve(links->arena, note_of(links, reference)->base, abp_json_text(reference));
    abp_link link = {.target = abp_json_lookup(&links->resources, uri), .fragment = uri};
    link.address = abp_span_split(&link.fragment, '#');
    abp_span own = links->notes[0].base;
    link.resource = abp_span_equal(link.address, abp_span_split(&own, '#'))
                        ? links->root
                        : abp_json_lookup(&links->resources, link.address);
    if (!link.target)
        link.target = follow(links, link.resource, link.fragment);
    return link;
}
