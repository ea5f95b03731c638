#include "cli/commands/seihou_report.h"

static const struct {
    const char *mark;
    abp_style style;
    int code;
} severities[] = {
    [ABP_NOTE] = {"✓", ABP_GOOD, CLI_YES},
    [ABP_WARNING] = {"⚠", ABP_CAUTION, CLI_YES},
    [ABP_ERROR] = {"?", ABP_CAUTION, CLI_ERROR},
    [ABP_DENIAL] = {"✗", ABP_BAD, CLI_NO},
};

int cli_seihou_code(const seihou_report *report)
{
    return severities[report->worst].code;
}

int cli_seihou_say(const cli_call *call, const seihou_report *report)
{
    cli_say_problems(call, &report->findings, NULL);
    return cli_seihou_code(report);
}

static void add_detail(abp_buffer *out, const abp_finding *problem)
{
    abp_buffer_add_text(out, "      ");
    if (problem->place.line)
        abp_buffer_printf(out, "%s:%zu:%zu: ", cli_safe(out->arena, problem->input),
                          problem->place.line, problem->place.column);
    else if (problem->input)
        abp_buffer_printf(out, "%s: ", cli_safe(out->arena, problem->input));
    abp_buffer_printf(out, "%s\n", cli_safe(out->arena, problem->message));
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
static bool add_check(abp_buffer *out, const abp_buffer *problems, seihou_check check)
{
    abp_severity worst = ABP_NOTE;
    ABP_EACH (abp_finding, problem, problems)
        if (problem->rule == seihou_check_name(check) && problem->severity > worst)
            worst = problem->severity;
    abp_buffer_printf(add_mark(out, worst), "%s\n", seihou_check_label(check));
    ABP_EACH (abp_finding, problem, problems)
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

int cli_seihou_print(const cli_call *call, const cli_validation *found)
{
    if (found->code == CLI_ERROR) {
        cli_say_problems(call, &found->problems, NULL);
        return CLI_YES;
    }
    abp_buffer out = {.arena = call->arena};
    abp_buffer_printf(&out, "Validating blueprint at %s...\n\n", cli_safe(out.arena, found->input));
    size_t failed = add_check(&out, &found->problems, SEIHOU_CHECK_EVALUATION);
    if (!failed) {
        add_counts(&out, found->original);
        for (seihou_check check = SEIHOU_CHECK_NAME; check < SEIHOU_CHECK_COUNT; check++)
            failed += add_check(&out, &found->problems, check);
    }
    if (failed)
        abp_buffer_printf(&out, "\n%zu error(s) found. Blueprint is invalid.\n", failed);
    else
        abp_buffer_printf(&out, "\n%s\n", found->praise);
    return cli_print(call, abp_buffer_span(&out));
}
