#include "author/schemas.h"

#include "base/buffer.h"
#include "fit/word.h"
#include "grammar/shape.h"

/* Below the root, an $id would change what the references inside it mean, so there it stays. */
static void find_in_schema(abp_buffer *found, const abp_json *schema, bool is_root)
{
    if (schema->type != ABP_JSON_OBJECT)
        return;
    ABP_JSON_EACH (member, schema) {
        abp_span name = abp_json_name(member);
        abp_keyword keyword = abp_keyword_of(member);
        if (abp_is_annotation(name) || (is_root && abp_span_is(name, "$id"))) {
            abp_buffer_add(found, &member, sizeof(const abp_json *));
        } else if (abp_keyword_holds_schema(keyword)) {
            find_in_schema(found, member, false);
        } else if (abp_keyword_holds_schemas(keyword)) {
            ABP_JSON_EACH (child, member)
                find_in_schema(found, child, false);
        }
    }
}

static void find_in_value(abp_buffer *found, abp_rule_id id, const abp_json *value)
{
    if (id == ABP_RULE_SCHEMA)
        abp_buffer_add(found, &value, sizeof(const abp_json *));
    const abp_rule *shape = id == ABP_RULE_COUNT ? NULL : abp_shape_of(id, value);
    if (!shape)
        return;
    ABP_JSON_EACH (child, value)
        find_in_value(found, abp_shape_child(shape, child), child);
}

static abp_nodes nodes_in(const abp_buffer *found)
{
    return (abp_nodes){(const void *)found->data, found->size / sizeof(const abp_json *)};
}

abp_nodes abp_schemas_find(abp_arena *arena, const abp_sealed_kind *kind, const abp_json *draft)
{
    abp_buffer found = {.arena = arena};
    find_in_value(&found, kind->rule, draft);
    return nodes_in(&found);
}

abp_nodes abp_annotations_find(abp_arena *arena, const abp_sealed_kind *kind, const abp_json *draft)
{
    abp_nodes schemas = abp_schemas_find(arena, kind, draft);
    abp_buffer found = {.arena = arena};
    for (size_t i = 0; i < schemas.count; i++)
        find_in_schema(&found, schemas.at[i], true);
    return nodes_in(&found);
}
