/* The public call that starts a blueprint from tools. */
#include "author/made.h"
#include "author/starter.h"
#include "report/loss.h"
#include "report/page/phrase.h"
#include "rules/portability.h"
#include "tools/tools.h"
#include "json/write.h"

typedef struct start {
    abp_pass pass;
    abp_result *result;
    const abp_tools *tools;
    bool trusts_hints;
    const abp_tool_list *list; /* that `reading` is of */
    abp_reading reading;
    abp_fitter fitter;
} start;

/* ---- What stands in the way ---- */

static abp_status check_count(start *s, size_t count)
{
    size_t most = (size_t)abp_rules[ABP_RULE_CAPABILITIES].most;
    if (!count)
        return abp_add_error(&s->pass, "no list has any tool", (abp_finding){0}, s->result);
    if (count <= most)
        return ABP_OK;
    return abp_add_error(
        &s->pass, "there are more tools than a blueprint can have",
        (abp_finding){.message = abp_format(
                          s->pass.arena,
                          "there are %zu tools, and a blueprint can have at most %zu", count, most),
                      .help = "choose those that the agent needs",
                      .remedy = ABP_TO_SELECT_TOOLS},
        s->result);
}

/* A deployment is scanned more strictly than a blueprint's capabilities. */
static abp_status check_name(start *s, const abp_tool *tool)
{
    abp_arena *arena = s->pass.arena;
    const char *fault = abp_portability_value_fault(abp_span_of(tool->name), ABP_STRICT);
    if (!fault)
        return ABP_OK;
    bool is_denied = abp_portability_value_fault(abp_span_of(tool->name), ABP_LENIENT);
    bool prefix_helps = !abp_portability_value_fault(
        abp_span_of(abp_format(arena, "a.%s", tool->name)), ABP_STRICT);
    abp_finding finding = abp_tool_finding(
        arena, tool->list, tool->own_name, ABP_WARNING,
        abp_format(arena, "the portability scan denies this tool's name in a %s: %s",
                   is_denied ? "blueprint" : "deployment", fault));
    finding.help = prefix_helps ? "with a prefix it passes" : "leave the tool out";
    finding.remedy = prefix_helps ? ABP_TO_PREFIX_TOOLS : ABP_TO_SELECT_TOOLS;
    if (is_denied)
        return abp_add_error(&s->pass, "the portability scan denies a tool's name", finding,
                             s->result);
    abp_result_add(s->result, &finding);
    return ABP_OK;
}

static abp_status check_tools(start *s)
{
    abp_index by_name = abp_tools_by_name(s->pass.arena, s->tools);
    abp_status status = check_count(s, by_name.count);
    if (status != ABP_OK)
        return status;
    ABP_ENTRIES (entry, by_name)
        if (abp_check_tool_is_sole(&s->pass, &by_name, entry, s->result) != ABP_OK ||
            check_name(s, entry->value) != ABP_OK)
            status = ABP_BAD_ARGUMENT;
    return status;
}

/* ---- Capabilities ---- */

/* The tool's name says more than its position in the list does. */
static void tell(start *s, const abp_tool *tool, abp_finding finding)
{
    finding.file = tool->list->number;
    finding.message =
        abp_format(s->pass.arena, "%s: %s", abp_phrase_name(s->pass.arena, abp_span_of(tool->name)),
                   finding.message);
    abp_result_add(s->result, &finding);
}

static abp_span fit(start *s, const abp_tool *tool, const abp_json *schema)
{
    if (!schema)
        return ABP_NO_SPAN;
    abp_fitted fitted = abp_fit(&s->fitter, schema);
    for (size_t i = 0; i < fitted.loss_count; i++)
        tell(s, tool,
             abp_explain_loss(s->pass.arena, &tool->list->source, &fitted.losses[i], &s->reading));
    return fitted.json;
}

/* MCP's hints speak of changes, and not of what data a tool sees or whose authority it uses. */
static void heed_hints(const abp_json *hints, abp_capability *capability)
{
    const abp_json *destroys = abp_json_get(hints, "destructiveHint");
    if (abp_json_is_true(abp_json_get(hints, "readOnlyHint"))) {
        capability->kind = "read";
        capability->approval = "none";
    } else if (abp_json_is(destroys, ABP_JSON_BOOLEAN) && !abp_json_is_true(destroys)) {
        capability->approval = "human_required";
    }
}

static void put_tool(start *s, const abp_tool *tool, abp_buffer *out)
{
    abp_capability capability = {.name = abp_span_of(tool->name)};
    if (s->list != tool->list)
        s->reading = (abp_reading){.root = tool->list->root};
    s->list = tool->list;
    if (!tool->input) {
        abp_finding note = {ABP_NOTE,
                            .message = "it has no input schema, so it takes any arguments"};
        abp_locate_next(s->pass.arena, &s->list->source, tool->descriptor->offset, &s->reading,
                        &note);
        tell(s, tool, note);
    }
    if (tool->input && tool->output && tool->output < tool->input) /* places are found in order */
        capability.results = fit(s, tool, tool->output);
    capability.arguments = fit(s, tool, tool->input);
    if (!capability.results.data)
        capability.results = fit(s, tool, tool->output);
    heed_hints(s->trusts_hints ? tool->hints : NULL, &capability);
    abp_put_capability(out, &capability);
}

static const abp_json *own_members(start *s)
{
    abp_buffer out = {.arena = s->pass.arena};
    abp_put_open(&out, '{');
    abp_put_text(abp_put_name(&out, ABP_M_BLUEPRINT_ID), "com.example/agent");
    abp_put_blank_extensions(&out, NULL, ABP_NO_SPAN);
    abp_put_highest(&out, ABP_M_CLASSIFICATION_CEILING, ABP_RULE_CLASSIFICATION);
    abp_put_open(abp_put_name(&out, ABP_M_CAPABILITY_REQUIREMENTS), '[');
    abp_fitter_init(&s->fitter, s->pass.arena);
    ABP_EACH (abp_tool, tool, &s->tools->all)
        if (abp_tool_counts(s->tools, tool))
            put_tool(s, tool, &out);
    abp_fitter_free(&s->fitter);
    abp_put_close(&out, ']');
    abp_put_close(&out, '}');
    return abp_put_finish(&out);
}

abp_status abp_starter_from_tools(const abp_tools *tools, bool trusts_hints, const char *created_at,
                                  abp_result *result)
{
    const char *fault = tools ? abp_created_at_fault(created_at) : "there are no tools";
    if (!result || fault)
        return abp_result_refuse(result, fault);
    abp_arena work;
    start s = {.result = result, .tools = tools, .trusts_hints = trusts_hints};
    abp_result_begin(result, &work, &s.pass);
    abp_status status = check_tools(&s);
    if (status == ABP_OK)
        abp_output_draft(result, &work,
                         abp_starter_with(&work,
                                          abp_starter_draft(&work, &abp_blueprint, created_at),
                                          own_members(&s)));
    return abp_result_end(result, status, &s.pass);
}
