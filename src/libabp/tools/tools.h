/* The inside of a set of tools. */
#ifndef ABP_TOOLS_TOOLS_H
#define ABP_TOOLS_TOOLS_H

#include "abp/tools.h"
#include "result/result.h"
#include "tools/list.h"

struct abp_tools {
    abp_arena arena;
    abp_buffer all; /* of abp_tool */
    size_t list_count;
    bool has_selection;
};

static inline bool abp_tool_counts(const abp_tools *tools, const abp_tool *tool)
{
    return !tools->has_selection || tool->is_selected;
}

/* Those that count, sorted by name. */
abp_index abp_tools_by_name(abp_arena *arena, const abp_tools *tools);

/* A finding at a value of a list. */
abp_finding abp_tool_finding(abp_arena *arena, const abp_tool_list *list, const abp_json *at,
                             abp_severity severity, const char *message);

/* ABP_OK if no other tool in the index has the name of the one that was found; else that error. */
abp_status abp_check_tool_is_sole(abp_pass *pass, const abp_index *by_name, const abp_entry *found,
                                  abp_result *result);

#endif
