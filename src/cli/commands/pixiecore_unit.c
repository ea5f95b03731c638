/* `abp pixiecore test`, `play` and `create`. */
#include "cli/commands/pixiecore.h"
#include "formats/pixiecore/text.h"
#include "formats/pixiecore/unit.h"

static const cli_flag flag_case = {
    .name = "--case", .value = "ID", .help = "the case to play", .required = true};
static const cli_flag flag_mode = {
    .name = "--mode", .value = "MODE", .help = "only mock, since abp calls no model (mock)"};
static const cli_flag flag_operation = {.name = "--operation",
                                        .value = "KIND",
                                        .help = "what the blueprint is to do",
                                        .required = true};
static const cli_flag flag_name = {
    .name = "--name", .value = "TEXT", .help = "its name (made from DIR)"};

static int finish(const cli_call *call, const pixiecore_job *job, bool passed,
                  const abp_buffer *json)
{
    if (!passed)
        return cli_pixiecore_faults(call, job);
    cli_pixiecore_warn(call, job);
    return cli_pixiecore_print_json(call, json);
}

static int run_test(cli_call *call)
{
    pixiecore_job job = {.arena = call->arena};
    pixiecore_blueprint blueprint = {0};
    abp_buffer json = {.arena = call->arena};
    bool passed = pixiecore_test_unit(&job, call->operands[0], &blueprint, &json);
    return finish(call, &job, passed, &json);
}

static int run_play(cli_call *call)
{
    const char *mode = cli_value(call, &flag_mode);
    const char *id = cli_value(call, &flag_case);
    if (mode && strcmp(mode, "mock") != 0)
        return cli_misuse(call, "--mode can only be mock, since abp never calls a model");
    if (!pixiecore_trim(abp_span_of(id)).size)
        return cli_misuse(call, "--case must not be blank");
    pixiecore_job job = {.arena = call->arena};
    abp_buffer json = {.arena = call->arena};
    bool strict = !cli_has(call, &cli_pixiecore_flag_lenient);
    bool passed = pixiecore_play(&job, call->operands[0], id, strict, &json);
    return finish(call, &job, passed, &json);
}

static bool is_operation(const char *word)
{
    for (abp_span rest = abp_span_of(PIXIECORE_OPERATIONS); rest.data;)
        if (abp_span_is(abp_span_split(&rest, '|'), word))
            return true;
    return false;
}

static int run_create(cli_call *call)
{
    const char *operation = cli_value(call, &flag_operation);
    if (!is_operation(operation))
        return cli_misuse(call, "--operation must be one of " PIXIECORE_OPERATIONS);
    pixiecore_job job = {.arena = call->arena};
    if (!pixiecore_create_unit(&job, call->operands[0], operation, cli_value(call, &flag_name))) {
        cli_pixiecore_faults(call, &job);
        return CLI_ERROR;
    }
    return cli_pixiecore_print_line(
        call, abp_format(call->arena, "Created Blueprint scaffold at %s", call->operands[0]));
}

const cli_command cli_pixiecore_test = {
    .name = "test",
    .operands = "DIR",
    .summary = "Check a unit: its blueprint, dataset and contract test",
    .details = "For a directory named UNIT these are UNIT.yaml, evaluations/UNIT.yaml and "
               "tests/UNIT.contract.test.ts. Nothing is run.",
    .flags = CLI_FLAGS(&cli_flag_json_always),
    .example = "abp pixiecore test spam-filter",
    .run = run_test,
};

const cli_command cli_pixiecore_play = {
    .name = "play",
    .operands = "DATASET",
    .summary = "Run one case, with its expected output as the response",
    .flags = CLI_FLAGS(&flag_case, &flag_mode, &cli_pixiecore_flag_lenient, &cli_flag_json_always),
    .example = "abp pixiecore play evaluations/ticket-triage.yaml --case outage",
    .run = run_play,
};

const cli_command cli_pixiecore_create = {
    .name = "create",
    .operands = "DIR",
    .summary = "Make a new unit that passes `test`",
    .details = "KIND is extractor, classifier, summarizer, validator, verifier, converter, "
               "translator or router. DIR must not exist.",
    .flags = CLI_FLAGS(&flag_operation, &flag_name),
    .example = "abp pixiecore create spam-filter --operation classifier",
    .run = run_create,
};
