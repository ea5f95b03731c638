#include "rules/references.h"

#include "rules/keyword.h"
#include "json/path.h"

/* What a node is, and then how far the search for a cycle has come with it. */
typedef enum mark { DATA, REFERENCE, SCHEMA, ENTERED, LEFT } mark;

typedef struct graph {
    abp_pass *pass;
    abp_schema *schema;
    uint8_t *marks; /* by position under the root */
} graph;

static uint8_t *mark_of(const graph *g, const abp_json *node)
{
    return &g->marks[node - g->schema->root];
}

static void mark_positions(const graph *g, const abp_json *schema)
{
    *mark_of(g, schema) = SCHEMA;
    ABP_JSON_EACH (value, schema) {
        abp_keyword keyword = abp_keyword_of(value);
        if (keyword == ABP_KEYWORD_REF) {
            *mark_of(g, value) = REFERENCE;
        } else if (abp_keyword_holds_schema(keyword)) {
            mark_positions(g, value);
        } else if (abp_keyword_holds_schemas(keyword)) {
            ABP_JSON_EACH (child, value)
                mark_positions(g, child);
        }
    }
}

static bool resolve_each(const graph *g)
{
    const abp_json *root = g->schema->root;
    for (size_t i = 0; i < root->extent; i++) {
        if (g->marks[i] != REFERENCE)
            continue;
        const abp_json *target =
            abp_json_at_pointer(root, abp_span_after(abp_json_text(root + i), 1));
        if (!target || *mark_of(g, target) != SCHEMA)
            return abp_deny_at(g->pass, ABP_SCHEMA_REF_UNRESOLVABLE, root + i,
                               "the reference does not lead to a schema");
        g->schema->targets[i] = target;
    }
    return true;
}

static bool check_acyclic(const graph *g, const abp_json *schema, const abp_json *edge);

/* $defs is no edge: a cycle that nothing refers to is never evaluated. */
static bool follow_keyword(const graph *g, const abp_json *value, const abp_json *edge)
{
    if (*mark_of(g, value) == REFERENCE)
        return check_acyclic(g, abp_schema_target(g->schema, value), value);
    if (*mark_of(g, value) >= SCHEMA)
        return check_acyclic(g, value, edge);
    if (value->extent == 1 || *mark_of(g, value + 1) < SCHEMA ||
        abp_keyword_of(value) == ABP_KEYWORD_DEFS)
        return true;
    ABP_JSON_EACH (child, value)
        if (!check_acyclic(g, child, edge))
            return false;
    return true;
}

/* `edge` is the last reference followed, which is where a cycle is reported. */
static bool check_acyclic(const graph *g, const abp_json *schema, const abp_json *edge)
{
    uint8_t *state = mark_of(g, schema);
    if (*state == ENTERED)
        return abp_deny_at(g->pass, ABP_SCHEMA_REF_CYCLE, edge,
                           "the reference leads back to itself");
    if (*state == LEFT)
        return true;
    *state = ENTERED;
    ABP_JSON_EACH (value, schema)
        if (!follow_keyword(g, value, edge))
            return false;
    *state = LEFT;
    return true;
}

bool abp_references_resolve(abp_pass *pass, abp_schema *schema)
{
    size_t count = schema->root->extent;
    graph g = {pass, schema, abp_arena_array(pass->arena, count, sizeof *g.marks)};
    schema->targets = abp_arena_array(pass->arena, count, sizeof(const abp_json *));
    if (!g.marks || !schema->targets)
        return false;
    mark_positions(&g, schema->root);
    return resolve_each(&g) && check_acyclic(&g, schema->root, schema->root);
}
