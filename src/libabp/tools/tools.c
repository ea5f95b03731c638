#include "tools/tools.h"

#include "base/safe.h"
#include "demand/policy/pattern.h"
#include "grammar/rule.h"
#include "report/breach.h"
#include "report/page/phrase.h"
#include "rules/portability.h"

abp_tools *abp_tools_new(const abp_allocator *allocator)
{
    abp_tools *tools = abp_handle_new(allocator, sizeof *tools);
    if (tools)
        tools->all.arena = &tools->arena;
    return tools;
}

void abp_tools_free(abp_tools *tools)
{
    abp_handle_free(tools);
}

static const abp_tool *tool_at(const abp_tools *tools, size_t index)
{
    return tools && index < tools->all.size / sizeof(abp_tool)
               ? (const abp_tool *)(const void *)tools->all.data + index
               : NULL;
}

const char *abp_tools_name(const abp_tools *tools, size_t index)
{
    const abp_tool *tool = tool_at(tools, index);
    return tool ? tool->name : NULL;
}

const char *abp_tools_digest(const abp_tools *tools, size_t index)
{
    const abp_tool *tool = tool_at(tools, index);
    return tool ? tool->digest.text : NULL;
}

abp_index abp_tools_by_name(abp_arena *arena, const abp_tools *tools)
{
    abp_index index = abp_index_new(arena, 0);
    ABP_EACH (abp_tool, tool, &tools->all)
        if (abp_tool_counts(tools, tool))
            abp_index_add(&index, abp_span_of(tool->name), tool);
    abp_index_sort(&index);
    return index;
}

/* ---- Findings ---- */

abp_finding abp_tool_finding(abp_arena *arena, const abp_tool_list *list, const abp_json *at,
                             abp_severity severity, const char *message)
{
    abp_finding finding = {severity, .message = message, .file = list->number};
    abp_locate(arena, &list->source, at->offset, &finding);
    return finding;
}

abp_status abp_check_tool_is_sole(abp_pass *pass, const abp_index *by_name, const abp_entry *found,
                                  abp_result *result)
{
    if (!abp_index_has_twin(by_name, found))
        return ABP_OK;
    const abp_tool *twin = found[1].value;
    bool is_same_list = twin->list == ((const abp_tool *)found->value)->list;
    abp_finding finding = abp_tool_finding(pass->arena, twin->list, twin->own_name, ABP_ERROR,
                                           abp_format(pass->arena, "two tools are called %s",
                                                      abp_phrase_name(pass->arena, found->key)));
    finding.help = is_same_list
                       ? "a call could reach either; have the list mended, or leave both out"
                       : "give each list a prefix of its own";
    finding.remedy = is_same_list ? ABP_TO_SELECT_TOOLS : ABP_TO_PREFIX_TOOLS;
    return abp_add_error(pass, "two tools have one name", finding, result);
}

/* ---- Adding and choosing ---- */

static abp_status read_list(abp_pass *pass, abp_tools *tools, abp_tool_list *list,
                            abp_result *result)
{
    abp_status status = abp_pass_status(pass, abp_tool_list_read(pass, list, &tools->all));
    if (status == ABP_INVALID) {
        abp_finding finding = abp_explain_next(pass->arena, &list->source, &pass->denial,
                                               &(abp_reading){.root = list->root});
        finding.file = list->number;
        return abp_add_error(pass, pass->denial.reason, finding, result);
    }
    if (status == ABP_OK && list->cursor) {
        abp_finding finding = abp_tool_finding(pass->arena, list, list->cursor, ABP_WARNING,
                                               "the list has a nextCursor, so it is only one page");
        finding.help =
            "ask the server for the next page with that cursor, and give each page as a list";
        abp_result_add(result, &finding);
    }
    return status;
}

abp_status abp_tools_add(abp_tools *tools, const char *prefix, const void *list, size_t size,
                         abp_result *result)
{
    if (!tools || !result || (!list && size))
        return abp_result_refuse(result, "there are no tools, or the list is NULL");
    if (prefix && (!abp_rule_admits(ABP_RULE_TOOL_PREFIX, abp_span_of(prefix)) ||
                   abp_portability_value_fault(abp_span_of(prefix), ABP_STRICT)))
        return abp_result_refuse(
            result,
            "a prefix is a short word of ASCII letters, digits, dots, hyphens and underscores");
    abp_pass pass;
    abp_tools before = *tools;
    abp_result_clear(result);
    abp_pass_init(&pass, &tools->arena);
    abp_span text = {list ? list : "", size};
    abp_tool_list *added = abp_arena_alloc(&tools->arena, sizeof *added);
    if (added)
        *added = (abp_tool_list){
            {size > ABP_MAX_SIZE ? text : abp_arena_copy(&tools->arena, text), ABP_SETTING_TEXT,
             .input = "tools"},
            tools->list_count++,
            .prefix = prefix ? abp_arena_copy(&tools->arena, abp_span_of(prefix)).data : NULL};
    abp_status status =
        !added || tools->arena.exhausted ? ABP_NO_MEMORY : read_list(&pass, tools, added, result);
    status = abp_result_finish(result, status, &pass);
    if (status != ABP_OK) {
        tools->all.size = before.all.size;
        tools->list_count = before.list_count;
        tools->arena.exhausted = false;
    }
    return status;
}

static abp_status miss_pattern(abp_pass *pass, const abp_tools *tools, abp_span pattern,
                               abp_result *result)
{
    abp_index names = abp_index_new(pass->arena, 0);
    ABP_EACH (abp_tool, tool, &tools->all)
        abp_index_add(&names, abp_span_of(tool->name), tool);
    abp_finding finding = {.message = abp_format(pass->arena, "no tool's name matches \"%s\"",
                                                 abp_excerpt(pass->arena, pattern)),
                           .help = abp_suggest_key(&names, pattern)};
    if (!finding.help && names.count)
        finding.help = abp_format(pass->arena, "a pattern is for the whole name, such as %s",
                                  abp_phrase_name(pass->arena, names.entries->key));
    return abp_add_error(pass, "no tool's name matches the pattern", finding, result);
}

abp_status abp_tools_select(abp_tools *tools, const char *pattern, abp_result *result)
{
    if (!tools || !result || !pattern)
        return abp_result_refuse(result, "there are no tools, or the pattern is NULL");
    abp_arena work;
    abp_pass pass;
    abp_result_begin(result, &work, &pass);
    abp_pattern wanted = abp_pattern_of(abp_span_of(pattern));
    bool is_matched = false;
    abp_tool *all = (void *)tools->all.data;
    for (size_t i = 0; i < tools->all.size / sizeof *all; i++)
        if (abp_matches_any(&(abp_patterns){.at = &wanted, .count = 1}, abp_span_of(all[i].name)))
            is_matched = all[i].is_selected = true;
    tools->has_selection |= is_matched;
    return abp_result_end(
        result, is_matched ? ABP_OK : miss_pattern(&pass, tools, abp_span_of(pattern), result),
        &pass);
}
