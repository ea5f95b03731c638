#include "cli/commands/commands.h"
#include "cli/output/emit.h"
#include "cli/source/source.h"

static const cli_flag flag_format = {
    .name = "--format", .value = "text|markdown|html|json", .help = "the form to write (text)"};

static int show_sealed(const cli_call *call, unsigned options, abp_span *page)
{
    const char *path = call->operands[0];
    cli_client client;
    abp_artifact *blueprint;
    if (cli_client_start(call, &client) != CLI_YES ||
        cli_source_check_flags(call, client.kind) != CLI_YES)
        return CLI_ERROR;
    if (cli_inspect(&client, path, &blueprint) == ABP_OK && cli_has(call, &cli_flag_source))
        cli_source_match(&client, blueprint);
    int code = cli_conclude(&client, path);
    if (code != CLI_YES)
        return code;
    abp_show(blueprint, options, client.result);
    *page = cli_output(&client);
    return cli_conclude(&client, path);
}

static int run(cli_call *call)
{
    unsigned options;
    abp_span page = ABP_NO_SPAN;
    if (!cli_page_options(call, &flag_format, &options))
        return CLI_ERROR;
    int code = (cli_is_source(call, call->operands[0]) ? cli_source_show
                                                       : show_sealed)(call, options, &page);
    return code == CLI_YES ? cli_emit_page(call, page) : code;
}

const cli_command cli_show = {
    .name = "show",
    .operands = "INPUT",
    .summary = "Show what a verified blueprint lets an agent do",
    .details =
        "The most dangerous things come first, and what was not verified comes last. HTML is "
        "one page that loads nothing and has no script. INPUT may also be a PixieCore file or a "
        "Seihou directory.",
    .flags = CLI_FLAGS(CLI_VERIFIER_FLAGS, &cli_flag_source, CLI_SOURCE_FLAGS, &flag_format,
                       &cli_flag_json, CLI_OUTPUT_FLAGS),
    .example = "abp show blueprint.json --key publisher.jwk\n"
               "abp show blueprint.json --format html -o blueprint.html",
    .run = run,
};
