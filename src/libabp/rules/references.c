#include "rules/references.h"

#include "rules/keyword.h"
#include "json/path.h"

/* ---- Resolving ---- */

/* Whether the way down to `node` leads only through keywords that hold schemas, and ends on one. */
static bool is_schema_within(const abp_json *schema, const abp_json *node)
{
    size_t index;
    while (schema != node) {
        schema = abp_json_toward(schema, node, &index);
        abp_keyword keyword = abp_keyword_of(schema);
        if (abp_keyword_holds_schemas(keyword) && schema != node)
            schema = abp_json_toward(schema, node, &index);
        else if (!abp_keyword_holds_schema(keyword))
            return false;
    }
    return true;
}

static bool resolve(abp_pass *pass, abp_schema *schema, const abp_json *reference)
{
    const abp_json *target =
        abp_json_at_pointer(schema->root, abp_span_after(abp_json_text(reference), 1));
    schema->targets[reference - schema->root] = target;
    return (target && is_schema_within(schema->root, target)) ||
           abp_deny_at(pass, ABP_SCHEMA_REF_UNRESOLVABLE, reference,
                       "the reference does not lead to a schema");
}

/* ---- Cycles ---- */

typedef enum mark { UNSEEN, ENTERED, LEFT } mark;

typedef struct search {
    abp_pass *pass;
    const abp_schema *schema;
    uint8_t *marks; /* by position under the root */
} search;

static bool check_acyclic(const search *s, const abp_json *schema, const abp_json *edge);

/* $defs is no edge: a cycle that nothing refers to is never evaluated. */
static bool follow_keyword(const search *s, const abp_json *value, const abp_json *edge)
{
    abp_keyword keyword = abp_keyword_of(value);
    if (keyword == ABP_KEYWORD_REF)
        return check_acyclic(s, abp_schema_target(s->schema, value), value);
    if (abp_keyword_holds_schema(keyword))
        return check_acyclic(s, value, edge);
    if (!abp_keyword_holds_schemas(keyword) || keyword == ABP_KEYWORD_DEFS)
        return true;
    ABP_JSON_EACH (child, value)
        if (!check_acyclic(s, child, edge))
            return false;
    return true;
}

/* `edge` is the last reference followed, which is where a cycle is reported. */
static bool check_acyclic(const search *s, const abp_json *schema, const abp_json *edge)
{
    uint8_t *state = &s->marks[schema - s->schema->root];
    if (*state == ENTERED)
        return abp_deny_at(s->pass, ABP_SCHEMA_REF_CYCLE, edge,
                           "the reference leads back to itself");
    if (*state == LEFT)
        return true;
    *state = ENTERED;
    ABP_JSON_EACH (value, schema)
        if (!follow_keyword(s, value, edge))
            return false;
    *state = LEFT;
    return true;
}

/* A cycle needs a target that holds a reference. The references are in source order. */
bool abp_references_resolve(abp_pass *pass, abp_schema *schema, const abp_json *const *references,
                            size_t count)
{
    size_t extent = schema->root->extent;
    schema->targets = abp_arena_array(pass->arena, extent, sizeof(const abp_json *));
    bool may_cycle = false;
    for (size_t i = 0; i < count; i++) {
        if (!schema->targets || !resolve(pass, schema, references[i]))
            return false;
        const abp_json *target = abp_schema_target(schema, references[i]);
        may_cycle |= target < references[count - 1] && abp_json_next(target) > references[0];
    }
    if (!may_cycle)
        return true;
    search s = {pass, schema, abp_arena_array(pass->arena, extent, sizeof *s.marks)};
    return s.marks && check_acyclic(&s, schema->root, schema->root);
}
