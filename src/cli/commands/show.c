#include "cli/commands/commands.h"
#include "cli/review/summary/summary.h"
#include "cli/settings/check.h"

static const cli_flag flag_format = {.name = "--format",
                                     .value = "text|markdown|html|json",
                                     .help = "the form of the summary (text)"};

static int run(cli_call *call)
{
    page_format format;
    cli_settings settings;
    review_outcome outcome;
    if (!page_choose_format(call, &flag_format, &format) ||
        cli_settings_read(call, &settings) != CLI_YES)
        return CLI_ERROR;
    int code = cli_open(&settings, call->operands[0], &outcome);
    if (code != CLI_YES)
        return code;
    bool to_file = cli_has(call, &cli_flag_output);
    abp_buffer out = {.arena = call->arena};
    summary_render(&out, &outcome, NULL, format, !to_file && cli_has_colour(stdout));
    return (to_file ? cli_emit : cli_print)(call, abp_buffer_span(&out));
}

const cli_command cli_show = {
    .name = "show",
    .operands = "INPUT",
    .summary = "Show what a verified blueprint lets an agent do",
    .details =
        "The most dangerous things come first, and what was not verified comes last. HTML is "
        "one page that loads nothing and has no script.",
    .flags = CLI_FLAGS(&flag_format, &cli_flag_json, &cli_flag_output, CLI_VERIFIER_FLAGS),
    .example = "abp show blueprint.json --key publisher.jwk\n"
               "abp show blueprint.json --format html -o blueprint.html",
    .run = run,
};
