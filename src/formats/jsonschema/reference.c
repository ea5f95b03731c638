/* $id and $ref (draft-07 §8). */
#include "formats/jsonschema/compiled.h"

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
    abp_links_anchor(&schema->links, value, name);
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
    const abp_json *id = abp_json_get(value, "$id");
    if (abp_json_is(id, ABP_JSON_STRING) &&
        !abp_links_identify(&schema->links, value, abp_json_text(id)))
        return js_give_up(error, id, "gives a URI longer than the limit of 2048 bytes");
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
    abp_index *resources = &schema->links.resources;
    if (!abp_links_begin(&schema->links, schema->arena, schema->root) ||
        !identify(schema, schema->root, error) || !abp_index_sort(resources))
        return false;
    const abp_entry *repeat = abp_index_repeat(resources);
    return !repeat || js_refuse(error, repeat->value, "has the same $id as another schema");
}

const abp_json *jsonschema_target(const jsonschema *schema, const abp_json *object)
{
    const js_rules *rules = js_note_of(schema, object)->rules;
    return rules ? rules->target : NULL;
}

bool js_resolve(jsonschema *schema, js_rules *rules, jsonschema_error *error)
{
    const abp_json *reference = rules->values[JS_REF];
    abp_link link = abp_links_resolve(&schema->links, reference);
    rules->target = link.target;
    if (rules->target ||
        (js_is_meta_schema(link.address) && js_shape_at(link.fragment, &rules->target_shape)))
        return true;
    return js_refuse(error, reference,
                     link.resource
                         ? "points at nothing in this schema"
                         : "points outside this schema, and references are never fetched");
}
