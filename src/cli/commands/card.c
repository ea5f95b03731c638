#include "cli/check/card.h"
#include "cli/check/artifact.h"
#include "cli/commands/commands.h"
#include "cli/output/emit.h"

static const cli_flag flag_check = {.name = "--check",
                                    .value = "CARD",
                                    .is_input = true,
                                    .help = "tell whether a received card is this file's"};

static const cli_flag flag_json = {.name = "--json", .help = "report a failure as JSON too"};

static int run(cli_call *call)
{
    review_outcome outcome;
    int code = cli_open_operand(call, &outcome);
    if (code != CLI_YES)
        return code;
    const char *card = abp_result_card(outcome.result);
    if (cli_has(call, &flag_check))
        code = cli_check_card(call, cli_value(call, &flag_check), card);
    return code == CLI_YES ? cli_emit(call, abp_span_of(card)) : code;
}

const cli_command cli_card = {
    .name = "card",
    .operands = "FILE",
    .summary = "Print the display card of a verified blueprint",
    .details = "A card is canonical JSON with the blueprint's id and digest, and nothing else.",
    .flags = CLI_FLAGS(&flag_check, CLI_VERIFIER_FLAGS, &flag_json, CLI_OUTPUT_FLAGS),
    .example = "abp card blueprint.json --check card.json",
    .run = run,
};
