#include "cli/commands/seihou_report.h"

#include "cli/console/print.h"
#include "json/write.h"

static const struct {
    const char *verdict;
    const char *name;
    const char *mark;
    cli_style style;
    int code;
} severities[] = {
    [SEIHOU_FINE] = {"valid", NULL, "✓", CLI_GOOD, CLI_YES},
    [SEIHOU_WARNING] = {"valid", "warning", "⚠", CLI_WARNING, CLI_YES},
    [SEIHOU_DOUBT] = {"error", "undecided", "?", CLI_WARNING, CLI_ERROR},
    [SEIHOU_FAULT] = {"invalid", "error", "✗", CLI_BAD, CLI_NO},
};

static void say(const cli_call *call, const seihou_problem *problem)
{
    cli_say(call, &(cli_message){problem->file, problem->place,
                                 problem->severity == SEIHOU_WARNING ? "warning" : "error",
                                 problem->message, problem->help});
}

int cli_seihou_say(const cli_call *call, const seihou_report *report)
{
    for (const seihou_problem *problem = report->first; problem; problem = problem->next)
        say(call, problem);
    return severities[report->worst].code;
}

static const char *safe(const abp_buffer *out, const char *text)
{
    return cli_safe(out->arena, abp_span_of(text));
}

static void add_detail(abp_buffer *out, const seihou_problem *problem)
{
    abp_buffer_add_text(out, "      ");
    if (problem->place.line)
        abp_buffer_printf(out, "%s:%zu:%zu: ", safe(out, problem->file), problem->place.line,
                          problem->place.column);
    else if (problem->file)
        abp_buffer_printf(out, "%s: ", safe(out, problem->file));
    abp_buffer_printf(out, "%s\n", safe(out, problem->message));
    if (problem->help)
        abp_buffer_printf(out, "        help: %s\n", problem->help);
}

static abp_buffer *add_mark(abp_buffer *out, seihou_severity severity)
{
    abp_buffer_add_text(out, "  ");
    cli_add_styled(out, cli_has_colour(stdout), severities[severity].style,
                   severities[severity].mark);
    abp_buffer_add_char(out, ' ');
    return out;
}

/* Adds one check with its details, and says whether it failed. */
static bool add_check(abp_buffer *out, const seihou_report *report, seihou_check check)
{
    seihou_severity worst = SEIHOU_FINE;
    for (const seihou_problem *problem = report->first; problem; problem = problem->next)
        if (problem->check == check && problem->severity > worst)
            worst = problem->severity;
    abp_buffer_printf(add_mark(out, worst), "%s\n", seihou_check_label(check));
    for (const seihou_problem *problem = report->first; problem; problem = problem->next)
        if (problem->check == check)
            add_detail(out, problem);
    return worst == SEIHOU_FAULT;
}

static void add_counts(abp_buffer *out, const seihou_blueprint *blueprint)
{
    static const char *const lists[][2] = {{"vars", "variable(s)"},
                                           {"prompts", "prompt(s)"},
                                           {"baseModules", "base module(s)"},
                                           {"files", "reference file(s)"}};
    abp_buffer_printf(add_mark(out, SEIHOU_FINE), "Blueprint name: %s\n",
                      cli_excerpt(out->arena, blueprint->name));
    for (size_t i = 0; i < ABP_COUNT(lists); i++)
        abp_buffer_printf(add_mark(out, SEIHOU_FINE), "%zu %s declared\n",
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
    if (report->worst == SEIHOU_DOUBT)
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
                          cli_safe(out.arena, blueprint->name));
    return print_verdict(call, report, cli_print(call, abp_buffer_span(&out)));
}

static void put_problem(abp_buffer *out, const seihou_problem *problem)
{
    abp_put_open(out, '{');
    abp_put_text(abp_put_name(out, "check"), seihou_check_name(problem->check));
    abp_put_text(abp_put_name(out, "severity"), severities[problem->severity].name);
    abp_put_text(abp_put_name(out, "message"), safe(out, problem->message));
    if (problem->help)
        abp_put_text(abp_put_name(out, "help"), problem->help);
    if (problem->file)
        abp_put_text(abp_put_name(out, "file"), safe(out, problem->file));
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
    for (const seihou_problem *problem = report->first; problem; problem = problem->next)
        put_problem(&out, problem);
    abp_put_close(&out, ']');
    if (blueprint->record)
        abp_put_value(abp_put_name(&out, "blueprint"), blueprint->record);
    abp_put_close(&out, '}');
    return print_verdict(call, report, cli_print_json(call, abp_buffer_span(&out)));
}
