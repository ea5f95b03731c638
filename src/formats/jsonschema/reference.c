/* $id and $ref (draft-07 §8). */
#include "formats/jsonschema/compiled.h"
#include "formats/jsonschema/uri.h"

/* Every reference copies its base, so that must be short. */
enum { LONGEST_BASE = 2048 };

bool js_is_meta_schema(abp_span uri)
{
    return abp_span_is(uri, "http://json-schema.org/draft-07/schema") ||
           abp_span_is(uri, "http://json-schema.org/schema");
}

static bool is_anchor_name(abp_span name)
{
    for (size_t i = 0; i < name.size; i++) {
        char c = name.data[i];
        if (!abp_is_letter(c) && c != '_' && !(i > 0 && (abp_is_digit(c) || c == '-' || c == '.')))
            return false;
    }
    return name.size > 0;
}

/* Anchors came after draft-07, but Ajv reads them in every schema below the root. */
static bool add_anchor(jsonschema *schema, const abp_json *value, const char *keyword,
                       jsonschema_error *error)
{
    const abp_json *anchor = abp_json_get(value, keyword);
    abp_span name = abp_json_text(anchor);
    if (!name.data || value == schema->root)
        return true;
    if (!is_anchor_name(name))
        return js_refuse(error, anchor,
                         "must start with a letter or _, and go on with those, digits, . or -");
    abp_span fragment = abp_span_of(abp_format(schema->arena, "#%.*s", (int)name.size, name.data));
    abp_index_add(&schema->resources,
                  js_uri_resolve(schema->arena, js_note_of(schema, value)->base, fragment), value);
    return true;
}

static bool identify(jsonschema *schema, const abp_json *value, jsonschema_error *error);

/* Like Ajv, this takes any object for a schema unless it is a keyword's data. */
static bool identify_within(jsonschema *schema, const abp_json *member, jsonschema_error *error)
{
    js_keyword keyword = js_keyword_of(abp_json_name(member));
    js_shape shape = js_keywords[keyword].shape;
    bool holds_many = member->type == ABP_JSON_ARRAY
                          ? shape == JS_SCHEMA_LIST || shape == JS_SCHEMA_OR_LIST
                          : shape >= JS_SCHEMA_MAP || abp_span_is(abp_json_name(member), "$defs");
    if (!holds_many)
        return keyword == JS_CONST || keyword == JS_DEFAULT || identify(schema, member, error);
    ABP_JSON_EACH (child, member)
        if (!identify(schema, child, error))
            return false;
    return true;
}

static bool identify(jsonschema *schema, const abp_json *value, jsonschema_error *error)
{
    if (value->type != ABP_JSON_OBJECT)
        return true;
    abp_span base = js_note_of(schema, value)->base;
    const abp_json *id = abp_json_get(value, "$id");
    if (abp_json_is(id, ABP_JSON_STRING)) {
        base = js_uri_resolve(schema->arena, base, abp_json_text(id));
        if (base.size > LONGEST_BASE)
            return js_give_up(error, id, "gives a URI longer than the limit of 2048 bytes");
        abp_index_add(&schema->resources, base, value);
        for (const abp_json *within = value; within < abp_json_next(value); within++)
            js_note_of(schema, within)->base = base;
    }
    if (!js_has_room(schema, value, error) || !add_anchor(schema, value, "$anchor", error) ||
        !add_anchor(schema, value, "$dynamicAnchor", error))
        return false;
    ABP_JSON_EACH (member, value)
        if (!identify_within(schema, member, error))
            return false;
    return true;
}

bool js_identify(jsonschema *schema, jsonschema_error *error)
{
    for (size_t i = 0; i < schema->root->extent; i++)
        schema->notes[i].base = abp_span_of("");
    abp_index *resources = &schema->resources;
    if (!identify(schema, schema->root, error) || !abp_index_sort(resources))
        return false;
    const abp_entry *repeat = abp_index_repeat(resources);
    return !repeat || js_refuse(error, repeat->value, "has the same $id as another schema");
}

const abp_json *js_child(jsonschema *schema, const abp_json *container, abp_span name)
{
    if (!abp_json_count(container))
        return NULL;
    js_note *note = js_note_of(schema, container);
    if (!note->children) {
        note->children = abp_arena_alloc(schema->arena, sizeof *note->children);
        if (!note->children)
            return NULL;
        abp_index *index = note->children;
        *index = abp_index_new(schema->arena, container->size);
        ABP_JSON_EACH (child, container)
            abp_index_add(index,
                          child->name ? abp_json_name(child)
                                      : abp_span_of(abp_format(schema->arena, "%zu", index->count)),
                          child);
        abp_index_sort(index);
    }
    return abp_json_lookup(note->children, name);
}

const abp_json *jsonschema_target(const jsonschema *schema, const abp_json *object)
{
    const js_rules *rules = js_note_of(schema, object)->rules;
    return rules ? rules->target : NULL;
}

static const abp_json *follow(jsonschema *schema, const abp_json *value, abp_span pointer)
{
    if (pointer.data && abp_span_split(&pointer, '/').size)
        return NULL;
    while (value && pointer.data)
        value = js_child(schema, value, js_uri_token(schema->arena, abp_span_split(&pointer, '/')));
    return value;
}

bool js_resolve(jsonschema *schema, js_rules *rules, jsonschema_error *error)
{
    const abp_json *reference = rules->values[JS_REF];
    abp_span uri = js_uri_resolve(schema->arena, js_note_of(schema, reference)->base,
                                  abp_json_text(reference));
    abp_span fragment = uri;
    abp_span address = abp_span_split(&fragment, '#');
    abp_span own = schema->notes[0].base;
    const abp_json *resource = abp_span_equal(address, abp_span_split(&own, '#'))
                                   ? schema->root
                                   : abp_json_lookup(&schema->resources, address);
    rules->target = abp_json_lookup(&schema->resources, uri);
    if (!rules->target)
        rules->target = follow(schema, resource, fragment);
    if (rules->target ||
        (js_is_meta_schema(address) && js_shape_at(fragment, &rules->target_shape)))
        return true;
    return js_refuse(error, reference,
                     resource ? "points at nothing in this schema"
                              : "points outside this schema, and references are never fetched");
}
