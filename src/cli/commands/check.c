#include "abp/check.h"
#include "cli/batch/run.h"
#include "cli/commands/commands.h"

/* By abp_use. */
static const cli_flag use_flags[] = {
    {.name = "--call", .value = "OPERATION", .help = "the values are arguments of this capability"},
    {.name = "--result", .value = "OPERATION", .help = "they are results of this capability"},
    {.name = "--input", .value = "PORT", .help = "they are for this input port"},
    {.name = "--output", .value = "PORT", .help = "they are for this output port"},
};

typedef struct question {
    abp_artifact *blueprint;
    abp_use use;
    const char *name;
} question;

static void check_one(const cli_client *client, const cli_input *value, void *context)
{
    const question *q = context;
    abp_check_value(q->blueprint, q->use, q->name, value->bytes.data, value->bytes.size,
                    client->result);
}

static int run(cli_call *call)
{
    question q = {0};
    size_t given = 0;
    for (size_t use = 0; use < ABP_COUNT(use_flags); use++) {
        if (cli_has(call, &use_flags[use])) {
            q = (question){NULL, (abp_use)use, cli_value(call, &use_flags[use])};
            given++;
        }
    }
    if (given != 1)
        return cli_misuse(call, "say what the values are, with just one of --call, --result, "
                                "--input and --output");
    batch_style style;
    if (!batch_plan(call, call->operands + 1, &style))
        return CLI_ERROR;
    batch_job job = {check_one, &q, "the directory holds no file named *.json"};
    cli_client client;
    int code = cli_client_new(call, &client);
    if (code == CLI_YES)
        code = cli_open(&client, call->operands[0], &q.blueprint);
    if (code == CLI_YES)
        code = batch_run(&client, call->operands + 1, job, style);
    abp_artifact_free(q.blueprint);
    cli_client_free(&client);
    return code;
}

const cli_command cli_check = {
    .name = "check",
    .operands = "BLUEPRINT VALUE...",
    .summary = "Tell whether a blueprint allows a call, or another value",
    .details = "A VALUE is a JSON file, a directory of them, or - for standard input.",
    .flags = CLI_FLAGS(&use_flags[ABP_FOR_CALL], &use_flags[ABP_FOR_RESULT],
                       &use_flags[ABP_FOR_INPUT], &use_flags[ABP_FOR_OUTPUT], CLI_VERIFIER_FLAGS,
                       &batch_flag_lines, &batch_flag_jobs, &cli_flag_json, &batch_flag_quiet),
    .example = "abp check blueprint.json call.json --call payments.refund",
    .run = run,
};
