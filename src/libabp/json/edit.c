#include "json/edit.h"

#include "json/path.h"
#include "json/write.h"

/* One change, made at each of some nodes. */
typedef struct edit {
    const abp_json *const *nodes; /* those still ahead, in source order */
    size_t count;
    bool adds;     /* a child is added to the node, instead of the node being replaced */
    abp_span name; /* of an added member */
    abp_span json;
    const abp_span *each; /* if not NULL, a text for each node in place of `json` */
} edit;

static bool comes_before(const edit *change, const abp_json *node)
{
    return change->count && change->nodes[0] < node;
}

static void put_edited(abp_buffer *out, edit *change, const abp_json *value, abp_span name);

static void put_container(abp_buffer *out, edit *change, const abp_json *container, bool extend)
{
    bool is_object = container->type == ABP_JSON_OBJECT;
    abp_put_open(out, is_object ? '{' : '[');
    ABP_JSON_EACH (child, container)
        put_edited(out, change, child, abp_json_name(child));
    if (extend)
        abp_put_raw(is_object ? abp_put_name_span(out, change->name) : out, change->json);
    abp_put_close(out, is_object ? '}' : ']');
}

static void put_edited(abp_buffer *out, edit *change, const abp_json *value, abp_span name)
{
    for (; comes_before(change, value); change->count--) {
        change->nodes++;
        change->each = change->each ? change->each + 1 : NULL;
    }
    bool here = change->count && change->nodes[0] == value;
    if (here && change->each)
        change->json = *change->each;
    if (here && !change->json.data)
        return;
    if (name.data)
        abp_put_name_span(out, name);
    if (here && !change->adds)
        abp_put_raw(out, change->json);
    else if (comes_before(change, abp_json_next(value)))
        put_container(out, change, value, here);
    else
        abp_put_value(out, value);
}

const abp_json *abp_json_normalize(abp_arena *arena, const abp_json *root)
{
    if (!root || (root->canonical && root->offset == 0))
        return root;
    abp_buffer out = {.arena = arena};
    abp_put_value(&out, root);
    return abp_put_finish(&out);
}

static const abp_json *apply(abp_arena *arena, const abp_json *root, edit change)
{
    if (!root)
        return NULL;
    if (change.json.data) {
        /* Parsed alone, so that text such as 1,"a":2 cannot reach beyond its own place. */
        abp_buffer alone = {.arena = arena};
        abp_put_raw(&alone, change.json);
        if (!abp_put_finish(&alone))
            return NULL;
        while ((unsigned char)change.json.data[change.json.size - 1] <= ' ')
            change.json.size--; /* the writer tells by the last byte whether a comma is due */
    }
    abp_buffer out = {.arena = arena};
    put_edited(&out, &change, root, ABP_NO_SPAN);
    return abp_json_normalize(arena, abp_put_finish(&out));
}

const abp_json *abp_json_replace(abp_arena *arena, const abp_json *root, const abp_json *node,
                                 abp_span json)
{
    return node ? apply(arena, root, (edit){.nodes = &node, .count = 1, .json = json}) : NULL;
}

const abp_json *abp_json_set(abp_arena *arena, const abp_json *root, const abp_json *object,
                             abp_span name, abp_span json)
{
    if (!abp_json_is(object, ABP_JSON_OBJECT))
        return NULL;
    const abp_json *member = abp_json_find(object, name);
    if (member)
        return abp_json_replace(arena, root, member, json);
    return json.data ? apply(arena, root, (edit){&object, 1, true, name, json, NULL})
                     : abp_json_normalize(arena, root);
}

const abp_json *abp_json_append(abp_arena *arena, const abp_json *root, const abp_json *array,
                                abp_span json)
{
    if (!abp_json_is(array, ABP_JSON_ARRAY) || !json.data)
        return NULL;
    return apply(arena, root, (edit){&array, 1, true, ABP_NO_SPAN, json, NULL});
}

static abp_span unescape_token(abp_arena *arena, abp_span token)
{
    abp_buffer name = {.arena = arena};
    for (size_t i = 0; i < token.size; i++) {
        char c = token.data[i];
        abp_buffer_add_char(&name, (char)(c == '~' && token.data[++i] == '1' ? '/' : c));
    }
    return abp_buffer_span(&name);
}

const abp_json *abp_json_set_at(abp_arena *arena, const abp_json *root, abp_span pointer,
                                abp_span json)
{
    const abp_json *node = abp_json_at_pointer(root, pointer);
    if (node || !root || !abp_pointer_is_valid(pointer))
        return abp_json_replace(arena, root, node, json);
    size_t slash = pointer.size - 1;
    while (pointer.data[slash] != '/')
        slash--;
    const abp_json *parent = abp_json_at_pointer(root, (abp_span){pointer.data, slash});
    abp_span token = abp_span_after(pointer, slash + 1);
    if (abp_json_is(parent, ABP_JSON_ARRAY) && abp_span_is(token, "-"))
        return abp_json_append(arena, root, parent, json);
    return abp_json_set(arena, root, parent, unescape_token(arena, token), json);
}

const abp_json *abp_json_remove_all(abp_arena *arena, const abp_json *root,
                                    const abp_json *const *nodes, size_t count)
{
    return count ? apply(arena, root, (edit){.nodes = nodes, .count = count})
                 : abp_json_normalize(arena, root);
}

const abp_json *abp_json_replace_all(abp_arena *arena, const abp_json *root,
                                     const abp_json *const *nodes, const abp_span *texts,
                                     size_t count)
{
    return apply(arena, root, (edit){.nodes = nodes, .count = count, .each = texts});
}

abp_span abp_json_quote(abp_arena *arena, abp_span text)
{
    abp_buffer out = {.arena = arena};
    abp_put_string(&out, text);
    return abp_buffer_span(&out);
}

const abp_json *abp_json_origin(const abp_json *original, const abp_json *derived, size_t offset)
{
    const abp_json *child = abp_json_child_at(derived, offset);
    if (!child)
        return original;
    size_t index = 0;
    for (const abp_json *item = derived + 1; item != child; item = abp_json_next(item))
        index++;
    const abp_json *match = child->name ? abp_json_find(original, abp_json_name(child))
                                        : abp_json_item(original, index);
    return match ? abp_json_origin(match, child, offset) : original;
}
