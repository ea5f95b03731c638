#include "reconcile/demand.h"

/* Each gives the value that falls short, or NULL. */
typedef const abp_json *demand(abp_arena *arena, const abp_host *host, const abp_import *import);

static const abp_json *find_unsigned(abp_arena *arena, const abp_host *host,
                                     const abp_import *import)
{
    (void)arena;
    const abp_side *blueprint = &import->sides[ABP_SOURCE_BLUEPRINT];
    bool falls_short = host->keys.count && !host->allows_unsigned && !blueprint->signed_by[0];
    return falls_short ? blueprint->sealed.document.root : NULL;
}

static bool is_retired(const abp_sealed *deployment)
{
    return abp_json_text_is(abp_lifecycle_state(deployment), "retired");
}

static const abp_json *find_retired(abp_arena *arena, const abp_host *host,
                                    const abp_import *import)
{
    (void)arena, (void)host;
    const abp_sealed *deployment = &import->sides[ABP_SOURCE_DEPLOYMENT].sealed;
    return is_retired(deployment) ? abp_lifecycle_state(deployment) : NULL;
}

/* The edges are in the order of a walk, so the last of the root's is the way to a deeper one. */
static const abp_json *find_retired_member(abp_arena *arena, const abp_host *host,
                                           const abp_import *import)
{
    (void)arena, (void)host;
    const abp_edge *edges = (const void *)import->procedure.edges.data;
    const abp_json *member = NULL;
    for (size_t i = 0; i < import->procedure.edges.size / sizeof *edges; i++) {
        member = edges[i].parent == edges[0].parent ? edges[i].member : member;
        if (is_retired(edges[i].child))
            return member;
    }
    return NULL;
}

static const abp_json *find_unobserved(abp_arena *arena, const abp_host *host,
                                       const abp_import *import)
{
    const abp_json *root = import->sides[ABP_SOURCE_DEPLOYMENT].sealed.document.root;
    if (!host->observations.descriptors || import->coverage.descriptors)
        return NULL;
    abp_index observed = abp_json_index(arena, host->observations.descriptors);
    ABP_JSON_EACH (tool, abp_json_get(root, ABP_M_TOOL_BINDINGS)) {
        const abp_json *name = abp_json_get(tool, ABP_M_LOGICAL_OPERATION);
        if (!abp_json_lookup(&observed, abp_json_text(name)))
            return name;
    }
    return NULL;
}

static const struct {
    demand *find;
    abp_import_rule rule;
    abp_source source;
    const char *reason;
} demands[] = {
    {find_unsigned, ABP_IMPORT_UNSIGNED, ABP_SOURCE_BLUEPRINT,
     "keys were given, but the blueprint has no signature"},
    {find_retired, ABP_IMPORT_RETIRED, ABP_SOURCE_DEPLOYMENT, "the deployment is retired"},
    {find_retired_member, ABP_IMPORT_RETIRED, ABP_SOURCE_DEPLOYMENT,
     "a deployment within its composition is retired"},
    {find_unobserved, ABP_IMPORT_UNOBSERVED, ABP_SOURCE_DEPLOYMENT,
     "tools were observed, but a bound one is unobserved"},
};

bool abp_import_meets_demands(abp_pass *pass, const abp_host *host, abp_import *import)
{
    for (size_t i = 0; i < ABP_COUNT(demands); i++) {
        const abp_json *value = demands[i].find(pass->arena, host, import);
        if (!value)
            continue;
        import->unmet = (abp_import_unmet){demands[i].rule, value};
        import->at_fault = demands[i].source;
        return abp_deny_at(pass, ABP_NO_CODE, value, demands[i].reason);
    }
    return true;
}
