/* `abp pixiecore`: its list of commands, the two that only read a blueprint, and their printing. */
#include "cli/commands/pixiecore.h"

#include "cli/output/emit.h"
#include "formats/pixiecore/text.h"
#include "json/write.h"

const cli_flag cli_pixiecore_flag_lenient = {.name = "--lenient",
                                             .help = "drop undeclared inputs; do not refuse them"};

int cli_pixiecore_faults(const cli_call *call, const pixiecore_job *job)
{
    cli_pixiecore_warn(call, job);
    for (size_t i = 0; i < job->count && i < PIXIECORE_MAX_FAULTS; i++)
        cli_say(call, &job->faults[i]);
    if (job->count > PIXIECORE_MAX_FAULTS)
        cli_fail(call, NULL, "and %zu more", job->count - PIXIECORE_MAX_FAULTS);
    return job->undecided ? CLI_ERROR : CLI_NO;
}

void cli_pixiecore_warn(const cli_call *call, const pixiecore_job *job)
{
    for (size_t i = 0; i < job->warning_count; i++)
        cli_say(call, &job->warnings[i]);
}

int cli_pixiecore_print_json(const cli_call *call, const abp_buffer *json)
{
    const abp_json *value = abp_put_finish(json);
    if (!value)
        return CLI_ERROR;
    abp_buffer pretty = {.arena = call->arena};
    abp_put_pretty(&pretty, value);
    abp_buffer safe = {.arena = call->arena};
    abp_add_safe_lines(&safe, abp_buffer_span(&pretty));
    return cli_emit_page(call, abp_buffer_span(&safe));
}

int cli_pixiecore_print_line(const cli_call *call, const char *line)
{
    return cli_print(call, abp_span_of(abp_format(call->arena, "%s\n",
                                                  abp_safe(call->arena, abp_span_of(line)))));
}

int cli_pixiecore_print_valid(const cli_call *call, const char *what,
                              const pixiecore_blueprint *blueprint)
{
    return cli_pixiecore_print_line(call, abp_format(call->arena, "%s valid: %s (%.*s)", what,
                                                     abp_safe(call->arena, blueprint->name),
                                                     PIXIECORE_TEXT(blueprint->version)));
}

static int load(const cli_call *call, pixiecore_blueprint *blueprint)
{
    pixiecore_job job = {.arena = call->arena};
    abp_span bytes;
    if (!pixiecore_read_file(&job, call->operands[0], &bytes) ||
        !pixiecore_load(&job, call->operands[0], bytes, blueprint))
        return cli_pixiecore_faults(call, &job);
    cli_pixiecore_warn(call, &job);
    return CLI_YES;
}

static int run_validate(cli_call *call)
{
    pixiecore_blueprint blueprint = {0};
    int status = load(call, &blueprint);
    if (status != CLI_YES)
        return status;
    return cli_pixiecore_print_valid(call, "Blueprint", &blueprint);
}

static int run_inspect(cli_call *call)
{
    pixiecore_blueprint blueprint = {0};
    int status = load(call, &blueprint);
    if (status != CLI_YES)
        return status;
    abp_buffer json = {.arena = call->arena};
    pixiecore_put_inspection(&json, &blueprint);
    return cli_pixiecore_print_json(call, &json);
}

static const cli_command validate = {
    .name = "validate",
    .operands = "FILE",
    .summary = "Check a blueprint's fields, schemas and placeholders",
    .example = "abp pixiecore validate ticket-triage.yaml",
    .run = run_validate,
};

static const cli_command inspect = {
    .name = "inspect",
    .operands = "FILE",
    .summary = "Print a blueprint's name, role, inputs and tools as JSON",
    .flags = CLI_FLAGS(&cli_flag_json_always),
    .example = "abp pixiecore inspect ticket-triage.yaml",
    .run = run_inspect,
};

const cli_command cli_pixiecore = {
    .name = "pixiecore",
    .summary = "Check, render and version PixieCore blueprints",
    .details = "These give PixieCore's verdicts without Node. None of them calls a model.",
    .example = "abp pixiecore validate ticket-triage.yaml",
    .subcommands = CLI_COMMANDS(
        &validate, &inspect, &cli_pixiecore_render, &cli_pixiecore_check_output,
        &cli_pixiecore_test, &cli_pixiecore_play, &cli_pixiecore_create, &cli_pixiecore_versions),
};
