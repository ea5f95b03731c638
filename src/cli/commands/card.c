#include "cli/commands/commands.h"
#include "cli/output/emit.h"

static const cli_flag flag_check = {.name = "--check",
                                    .value = "CARD",
                                    .is_input = true,
                                    .help = "tell whether a received card is this file's"};

static const cli_flag flag_json = {.name = "--json", .help = "report a failure as JSON too"};

static int run(cli_call *call)
{
    cli_client client;
    abp_artifact *blueprint;
    if (cli_client_start(call, &client) != CLI_YES)
        return CLI_ERROR;
    int code = cli_open(&client, call->operands[0], &blueprint);
    const char *path = cli_value(call, &flag_check);
    if (code == CLI_YES && path) {
        abp_span card;
        if (cli_read(call, path, &card) != CLI_YES)
            return CLI_ERROR;
        abp_check_card(blueprint, card.data, card.size, client.result);
        code = cli_conclude(&client, path);
    }
    return code == CLI_YES ? cli_emit(call, abp_span_of(abp_result_card(client.result))) : code;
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
