#include "cli/commands/commands.h"
#include "cli/output/emit.h"
#include "cli/review/summary/summary.h"
#include "cli/source/source.h"

static const cli_flag flag_format = {.name = "--format",
                                     .value = "text|markdown|html|json",
                                     .help = "the form of the summary (text)"};

static int show_sealed(const cli_call *call, abp_buffer *out, page_format format, bool colour)
{
    cli_settings settings;
    review_outcome outcome;
    if (cli_settings_read(call, &settings) != CLI_YES || cli_source_add_stage(&settings) != CLI_YES)
        return CLI_ERROR;
    int code = cli_open(&settings, call->operands[0], &outcome);
    if (code == CLI_YES)
        summary_render(out, &outcome, cli_source_notes(&outcome), format, colour);
    return code;
}

static int run(cli_call *call)
{
    page_format format;
    if (!page_choose_format(call, &flag_format, &format))
        return CLI_ERROR;
    abp_buffer out = {.arena = call->arena};
    int code = (cli_is_source(call, call->operands[0]) ? cli_source_show : show_sealed)(
        call, &out, format, cli_page_has_colour(call));
    return code == CLI_YES ? cli_emit_page(call, abp_buffer_span(&out)) : code;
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
