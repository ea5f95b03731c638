#include "reconcile/observe.h"

#include "json/write.h"

/* What the host file states is still checked, but it cannot stand in for a tool that is gone. */
abp_status abp_observe_tools(abp_pass *pass, const abp_tools *tools, const abp_json *deployment,
                             abp_observations *seen, abp_result *result)
{
    abp_index listed = abp_tools_by_name(pass->arena, tools);
    abp_index bound = abp_json_index_by(pass->arena, abp_json_get(deployment, ABP_M_TOOL_BINDINGS),
                                        ABP_M_LOGICAL_OPERATION);
    abp_buffer out = {.arena = pass->arena};
    abp_put_open(&out, '{');
    ABP_ENTRIES (entry, listed) {
        const abp_tool *tool = entry->value;
        if (!abp_index_find(&bound, entry->key))
            continue;
        if (abp_check_tool_is_sole(pass, &listed, entry, result) != ABP_OK)
            return ABP_BAD_ARGUMENT;
        abp_put_text(abp_put_name(&out, tool->name), tool->digest.text);
    }
    abp_put_close(&out, '}');
    seen->stated = seen->descriptors;
    seen->descriptors = abp_put_finish(&out);
    return seen->descriptors ? ABP_OK : ABP_NO_MEMORY;
}
