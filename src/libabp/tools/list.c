#include "tools/list.h"

#include "grammar/walk.h"
#include "json/canonical.h"

static const abp_bindings unbound;

/* OpenAI puts the rest under the member that `type` names, and its own tools have only a type. */
static const abp_json *find_body(const abp_json *descriptor, abp_tool *tool)
{
    const abp_json *type = abp_json_given(descriptor, "type");
    const abp_json *inner = abp_json_find(descriptor, abp_json_text(type));
    bool is_wrapped =
        !abp_json_given(descriptor, "name") && type && abp_json_is(inner, ABP_JSON_OBJECT);
    const abp_json *body = is_wrapped ? inner : descriptor;
    tool->own_name = abp_json_given(body, "name");
    if (!tool->own_name && !is_wrapped && !abp_json_text_is(type, "function"))
        tool->own_name = type;
    return body;
}

static bool find_input(abp_pass *pass, const abp_json *body, abp_tool *tool)
{
    for (const char *const *name = ABP_WORDS("inputSchema", "input_schema", "parameters"); *name;
         name++) {
        const abp_json *schema = abp_json_given(body, *name);
        if (schema && tool->input)
            return abp_deny_at(
                pass, ABP_INVALID_CONSTRAINT, schema,
                "the tool has two input schemas, and readers differ on which counts");
        tool->input = schema ? schema : tool->input;
    }
    return true;
}

static bool read_tool(abp_pass *pass, const abp_json *descriptor, abp_tool *tool)
{
    const abp_json *body = find_body(descriptor, tool);
    if (!tool->own_name)
        return abp_deny_at(pass, ABP_INVALID_CONSTRAINT, body, "the tool has no name");
    if (!abp_walk(pass, unbound, ABP_RULE_TOOL_NAME, tool->own_name) ||
        !find_input(pass, body, tool))
        return false;
    abp_span name = abp_json_text(tool->own_name);
    if (memchr(tool->own_name->data, '\0', name.size))
        return abp_deny_at(pass, ABP_INVALID_CONSTRAINT, tool->own_name, "the name holds a NUL");
    const char *prefix = tool->list->prefix;
    tool->name = abp_format(pass->arena, "%s%s%.*s", prefix ? prefix : "", prefix ? "." : "",
                            (int)name.size, name.data);
    tool->descriptor = descriptor;
    tool->output = abp_json_given(body, "outputSchema");
    tool->hints = abp_json_given(body, "annotations");
    abp_arena before = *pass->arena;
    tool->digest =
        abp_digest_of(ABP_DOMAIN_TOOL_DESCRIPTOR, abp_json_canonical(pass->arena, descriptor));
    abp_arena_rewind(pass->arena, &before);
    return true;
}

/* A file that has the list in two places could show a reviewer one, and a client the other. */
static const abp_json *find_list(abp_pass *pass, abp_tool_list *list)
{
    const abp_json *answer = abp_json_given(list->root, "result");
    const abp_json *holder = answer ? answer : list->root;
    const abp_json *entries =
        abp_json_is(list->root, ABP_JSON_ARRAY) ? list->root : abp_json_given(holder, "tools");
    const char *fault = NULL;
    if (abp_json_given(list->root, "error"))
        fault = "this is a server's error, not its list of tools";
    else if (answer && abp_json_given(list->root, "tools"))
        fault = "there are tools both at the top and under result";
    else if (!entries)
        fault = "expected an array of tools, or an object that has one as tools or result.tools";
    list->cursor = abp_json_given(holder, "nextCursor");
    return !fault || abp_deny_at(pass, ABP_INVALID_CONSTRAINT, list->root, fault) ? entries : NULL;
}

bool abp_tool_list_read(abp_pass *pass, abp_tool_list *list, abp_buffer *tools)
{
    abp_limits limits = abp_foreign_limits(ABP_MAX_SIZE);
    abp_document file;
    if (!abp_json_parse_typed(pass, list->source.text, &limits, &file))
        return false;
    list->root = file.root;
    pass->stage = ABP_STAGE_STRUCTURE;
    const abp_json *entries = find_list(pass, list);
    if (!entries || !abp_walk(pass, unbound, ABP_RULE_TOOL_LIST, entries))
        return false;
    ABP_JSON_EACH (descriptor, entries) {
        abp_tool tool = {.list = list};
        if (!read_tool(pass, descriptor, &tool))
            return false;
        abp_buffer_add(tools, &tool, sizeof tool);
    }
    return true;
}
