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
    return cli_pixiecore_code(job);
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
    return cli_print(call,
                     abp_span_of(abp_format(call->arena, "%s\n", cli_safe(call->arena, line))));
}

static const char *praise(abp_arena *arena, const char *what, const pixiecore_blueprint *blueprint)
{
    return abp_format(arena, "%s valid: %s (%.*s)", what, abp_safe(arena, blueprint->name),
                      PIXIECORE_TEXT(blueprint->version));
}

int cli_pixiecore_print_valid(const cli_call *call, const char *what,
                              const pixiecore_blueprint *blueprint)
{
    return cli_pixiecore_print_line(call, praise(call->arena, what, blueprint));
}

void cli_pixiecore_add_problems(abp_buffer *problems, const pixiecore_job *job)
{
    abp_buffer_add(problems, job->warnings, job->warning_count * sizeof *job->warnings);
    for (size_t i = 0; i < job->count && i < PIXIECORE_MAX_FAULTS; i++) {
        abp_finding fault = job->faults[i];
        fault.severity = job->undecided ? ABP_ERROR : ABP_DENIAL;
        abp_buffer_add(problems, &fault, sizeof fault);
    }
}

static bool load(pixiecore_job *job, const char *path, pixiecore_blueprint *blueprint)
{
    abp_span bytes;
    return pixiecore_read_file(job, path, &bytes) && pixiecore_load(job, path, bytes, blueprint);
}

static void check(const cli_call *call, cli_validation *found)
{
    pixiecore_job job = {.arena = call->arena};
    pixiecore_blueprint blueprint = {0};
    found->code = load(&job, found->input, &blueprint) ? CLI_YES : cli_pixiecore_code(&job);
    cli_pixiecore_add_problems(&found->problems, &job);
    if (found->code != CLI_YES)
        return;
    found->praise = praise(call->arena, "Blueprint", &blueprint);
    abp_put_string(abp_put_name(&found->members, "name"), blueprint.name);
    abp_put_string(abp_put_name(&found->members, "version"), blueprint.version);
}

static int print_validation(const cli_call *call, const cli_validation *found)
{
    cli_say_problems(call, &found->problems, NULL);
    return found->code == CLI_YES ? cli_pixiecore_print_line(call, found->praise) : CLI_YES;
}

static int run_validate(cli_call *call)
{
    return cli_validate_each(call, call->operands, (cli_validator){check, print_validation});
}

static int run_inspect(cli_call *call)
{
    pixiecore_job job = {.arena = call->arena};
    pixiecore_blueprint blueprint = {0};
    if (!load(&job, call->operands[0], &blueprint))
        return cli_pixiecore_faults(call, &job);
    cli_pixiecore_warn(call, &job);
    abp_buffer json = {.arena = call->arena};
    pixiecore_put_inspection(&json, &blueprint);
    return cli_pixiecore_print_json(call, &json);
}

static const cli_command validate = {
    .name = "validate",
    .operands = "FILE...",
    .summary = "Check blueprints' fields, schemas and placeholders",
    .flags = CLI_FLAGS(CLI_VALIDATION_FLAGS),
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
    .subcommands =
        CLI_COMMANDS(&validate, &inspect, &cli_pixiecore_render, &cli_pixiecore_check_output,
                     &cli_pixiecore_test, &cli_pixiecore_play, &cli_pixiecore_eval,
                     &cli_pixiecore_create, &cli_pixiecore_versions),
};
