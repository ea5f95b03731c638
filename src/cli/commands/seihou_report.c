#include "cli/commands/seihou_report.h"

#include "cli/console/print.h"
#include "json/write.h"

static const struct {
    const char *verdict;
    const char *name;
    const char *mark;
    abp_style style;
    int code;
} severities[] = {
    [ABP_NOTE] = {"valid", NULL, "✓", ABP_GOOD, CLI_YES},
    [ABP_WARNING] = {"valid", "warning", "⚠", ABP_CAUTION, CLI_YES},
    [ABP_ERROR] = {"error", "undecided", "?", ABP_CAUTION, CLI_ERROR},
    [ABP_DENIAL] = {"invalid", "error", "✗", ABP_BAD, CLI_NO},
};

/* A check's name is no code, so it is not the label. */
static void say(const cli_call *call, abp_finding problem)
{
    problem.rule = NULL;
    cli_say(call, &problem);
}

int cli_seihou_say(const cli_call *call, const seihou_report *report)
{
    ABP_EACH (abp_finding, problem, &report->findings)
        say(call, *problem);
    return severities[report->worst].code;
}

static const char *safe(const abp_buffer *out, const char *text)
{
    return abp_safe(out->arena, abp_span_of(text));
}

static void add_detail(abp_buffer *out, const abp_finding *problem)
{
    abp_buffer_add_text(out, "      ");
    if (problem->place.line)
        abp_buffer_printf(out, "%s:%zu:%zu: ", safe(out, problem->input), problem->place.line,
                          problem->place.column);
    else if (problem->input)
        abp_buffer_printf(out, "%s: ", safe(out, problem->input));
    abp_buffer_printf(out, "%s\n", safe(out, problem->message));
    if (problem->help)
        abp_buffer_printf(out, "        help: %s\n", problem->help);
}

static abp_buffer *add_mark(abp_buffer *out, abp_severity severity)
{
    abp_buffer_add_text(out, "  ");
    abp_add_styled(out, cli_has_colour(stdout), severities[severity].style,
                   severities[severity].mark);
    abp_buffer_add_char(out, ' ');
    return out;
}

/* Adds one check with its details, and says whether it failed. */
static bool add_check(abp_buffer *out, const seihou_report *report, seihou_check check)
{
    abp_severity worst = ABP_NOTE;
    ABP_EACH (abp_finding, problem, &report->findings)
        if (problem->rule == seihou_check_name(check) && problem->severity > worst)
            worst = problem->severity;
    abp_buffer_printf(add_mark(out, worst), "%s\n", seihou_check_label(check));
    ABP_EACH (abp_finding, problem, &report->findings)
        if (problem->rule == seihou_check_name(check))
            add_detail(out, problem);
    return worst == ABP_DENIAL;
}

static void add_counts(abp_buffer *out, const seihou_blueprint *blueprint)
{
    static const char *const lists[][2] = {{"vars", "variable(s)"},
                                           {"prompts", "prompt(s)"},
                                           {"baseModules", "base module(s)"},
                                           {"files", "reference file(s)"}};
    abp_buffer_printf(add_mark(out, ABP_NOTE), "Blueprint name: %s\n",
                      abp_excerpt(out->arena, blueprint->name));
    for (size_t i = 0; i < ABP_COUNT(lists); i++)
        abp_buffer_printf(add_mark(out, ABP_NOTE), "%zu %s declared\n",
                          abp_json_count(abp_json_get(blueprint->record, lists[i][0])),
                          lists[i][1]);
}

static int print_verdict(const cli_call *call, const seihou_report *report, int printed)
{
    return printed == CLI_YES && !call->arena->exhausted ? severities[report->worst].code
                                                         : CLI_ERROR;
}

int cli_seihou_print(const cli_call *call, const seihou_report *report,
                     const seihou_blueprint *blueprint)
{
    if (report->worst == ABP_ERROR)
        return cli_seihou_say(call, report);
    abp_buffer out = {.arena = call->arena};
    abp_buffer_printf(&out, "Validating blueprint at %s...\n\n", safe(&out, blueprint->directory));
    size_t failed = add_check(&out, report, SEIHOU_CHECK_EVALUATION);
    if (!failed) {
        add_counts(&out, blueprint);
        for (seihou_check check = SEIHOU_CHECK_NAME; check < SEIHOU_CHECK_COUNT; check++)
            failed += add_check(&out, report, check);
    }
    if (failed)
        abp_buffer_printf(&out, "\n%zu error(s) found. Blueprint is invalid.\n", failed);
    else
        abp_buffer_printf(&out, "\nBlueprint '%s' is valid.\n",
                          abp_safe(out.arena, blueprint->name));
    return print_verdict(call, report, cli_print(call, abp_buffer_span(&out)));
}

static void put_problem(abp_buffer *out, const abp_finding *problem)
{
    abp_put_open(out, '{');
    abp_put_text(abp_put_name(out, "check"), problem->rule);
    abp_put_text(abp_put_name(out, "severity"), severities[problem->severity].name);
    abp_put_text(abp_put_name(out, "message"), safe(out, problem->message));
    if (problem->help)
        abp_put_text(abp_put_name(out, "help"), problem->help);
    if (problem->input)
        abp_put_text(abp_put_name(out, "file"), safe(out, problem->input));
    if (problem->place.line) {
        abp_put_integer(abp_put_name(out, "line"), (int64_t)problem->place.line);
        abp_put_integer(abp_put_name(out, "column"), (int64_t)problem->place.column);
    }
    abp_put_close(out, '}');
}

int cli_seihou_print_json(const cli_call *call, const seihou_report *report,
                          const seihou_blueprint *blueprint)
{
    abp_buffer out = {.arena = call->arena};
    abp_put_open(&out, '{');
    abp_put_text(abp_put_name(&out, "input"), safe(&out, blueprint->directory));
    abp_put_text(abp_put_name(&out, "verdict"), severities[report->worst].verdict);
    abp_put_open(abp_put_name(&out, "problems"), '[');
    ABP_EACH (abp_finding, problem, &report->findings)
        put_problem(&out, problem);
    abp_put_close(&out, ']');
    if (blueprint->record)
        abp_put_value(abp_put_name(&out, "blueprint"), blueprint->record);
    abp_put_close(&out, '}');
    return print_verdict(call, report, cli_print_json(call, abp_buffer_span(&out)));
}
