#include "reconcile/graph.h"

enum { UNSEEN, ON_PATH, FINISHED };

typedef struct search {
    abp_pass *pass;
    const abp_index *nodes;
    const char *list;
    const char *key;
    uint8_t *states; /* by position in `nodes` */
} search;

static bool visit(const search *s, size_t node)
{
    if (s->states[node] == FINISHED)
        return true;
    s->states[node] = ON_PATH;
    ABP_JSON_EACH (item, abp_json_get(s->nodes->entries[node].value, s->list)) {
        const abp_json *name = s->key ? abp_json_get(item, s->key) : item;
        size_t target = (size_t)(abp_index_find(s->nodes, abp_json_text(name)) - s->nodes->entries);
        if (s->states[target] == ON_PATH)
            return abp_deny_at(s->pass, ABP_INVALID_CONSTRAINT, name,
                               "this reference closes a cycle");
        if (!visit(s, target))
            return false;
    }
    s->states[node] = FINISHED;
    return true;
}

bool abp_check_acyclic(abp_pass *pass, const abp_index *nodes, const char *list, const char *key)
{
    search s = {pass, nodes, list, key, abp_arena_array(pass->arena, nodes->count, 1)};
    if (pass->arena->exhausted)
        return false;
    for (size_t i = 0; i < nodes->count; i++)
        if (!visit(&s, i))
            return false;
    return true;
}
