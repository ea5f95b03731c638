#include "cli/batch/run.h"
#include "cli/commands/commands.h"
#include "cli/output/emit.h"
#include "cli/source/source.h"

static int verify_with_source(const cli_call *call, const batch_style *style)
{
    cli_client client;
    abp_artifact *blueprint;
    if (cli_client_start(call, &client) != CLI_YES)
        return CLI_ERROR;
    if (cli_inspect(&client, call->operands[0], &blueprint) == ABP_OK)
        cli_source_match(&client, blueprint);
    return batch_tell(&client, call->operands[0], style);
}

static void verify_one(const cli_client *client, const cli_input *input, void *context)
{
    (void)context;
    abp_explain(client->verifier, client->kind, input->bytes.data, input->bytes.size,
                client->result);
}

static int verify_all(const cli_call *call, batch_style style)
{
    cli_client client;
    batch_job job = {verify_one, NULL,
                     BATCH_NO_ARTIFACT "; for a Seihou blueprint, run `abp seihou validate`"};
    int code = cli_client_new(call, &client);
    if (code == CLI_YES)
        code = batch_run(&client, call->operands, job, style);
    cli_client_free(&client);
    return code;
}

static int run(cli_call *call)
{
    batch_style style;
    unsigned options;
    if (!cli_page_options(call, &batch_flag_format, &options) ||
        !batch_plan(call, call->operands, &style))
        return CLI_ERROR;
    style.format = options & ~(unsigned)ABP_COLOUR;
    if (style.is_many && cli_has(call, &cli_flag_expect_digest))
        return cli_misuse(call, "--expect-digest takes one input; for many, pin them with --trust");
    if (style.is_many && cli_has(call, &cli_flag_source))
        return cli_misuse(call, "--source takes one input: the file that was sealed from it");
    if (cli_has(call, &batch_flag_lines) && cli_encoding(call, "") == ABP_IN_CBOR)
        return cli_misuse(call, "CBOR has no lines, so --lines cannot go with --from cbor");
    if (cli_source_check_flags(call, (abp_kind)cli_choice(call, &cli_flag_kind)) != CLI_YES)
        return CLI_ERROR;
    return cli_has(call, &cli_flag_source) ? verify_with_source(call, &style)
                                           : verify_all(call, style);
}

const cli_command cli_verify = {
    .name = "verify",
    .operands = "INPUT...",
    .summary = "Check an artifact's bytes, structure, digest and signatures",
    .details =
        "An INPUT is a file, a directory of *.json and *.cbor files, or - for standard input.",
    .flags = CLI_FLAGS(CLI_VERIFIER_FLAGS, &cli_flag_expect_digest, &cli_flag_kind, &cli_flag_limit,
                       &cli_flag_engine, &batch_flag_lines, &batch_flag_jobs, &cli_flag_source,
                       CLI_SOURCE_FLAGS, &batch_flag_format, &cli_flag_json, &batch_flag_quiet),
    .example = "abp verify blueprint.json --key publisher.jwk",
    .run = run,
    .aligns_nothing = true,
};
