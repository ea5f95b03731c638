#include "cli/settings/tools.h"

const cli_flag cli_flag_tools = {.name = "--tools",
                                 .value = "[PREFIX=]FILE",
                                 .is_input = true,
                                 .help = "an MCP, OpenAI or Anthropic tool list",
                                 .repeats = true};
const cli_flag cli_flag_only = {.name = "--only",
                                .value = "PATTERN",
                                .help = "take only the tools so named; * is any text",
                                .repeats = true};

static int add_list(const cli_client *client, abp_tools *tools, const char *value)
{
    const char *prefix;
    const char *path = cli_named_file(client->call->arena, value, &prefix);
    abp_span list;
    if (cli_read(client->call, path, &list) != CLI_YES)
        return CLI_ERROR;
    abp_tools_add(tools, prefix, list.data, list.size, client->result);
    return cli_say_findings(client, path);
}

int cli_load_tools(const cli_client *client, abp_tools **tools)
{
    const cli_call *call = client->call;
    abp_allocator in_arena = abp_arena_allocator(call->arena);
    *tools = cli_has(call, &cli_flag_tools) ? abp_tools_new(&in_arena) : NULL;
    const char *value;
    for (size_t at = 0; (value = cli_next_value(call, &cli_flag_tools, &at)) != NULL;)
        if (add_list(client, *tools, value) != CLI_YES)
            return CLI_ERROR;
    for (size_t at = 0; (value = cli_next_value(call, &cli_flag_only, &at)) != NULL;)
        if (abp_tools_select(*tools, value, client->result) != ABP_OK)
            return cli_say_findings(client, NULL);
    return CLI_YES;
}
