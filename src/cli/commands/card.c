#include "cli/batch/gather.h"
#include "cli/commands/commands.h"
#include "cli/output/emit.h"

static const cli_flag flag_format = {
    .name = "--format", .value = "text|markdown|html|json", .help = "the form to write (json)"};

static const cli_flag flag_check = {.name = "--check",
                                    .value = "CARD",
                                    .is_input = true,
                                    .help = "tell whether a received card is this file's"};

static const cli_flag flag_json = {.name = "--json", .help = "report a failure as JSON too"};

static bool is_for_people(const cli_call *call)
{
    const char *format = cli_value(call, &flag_format);
    return format && strcmp(format, "json") != 0;
}

static int emit_page(const cli_client *client)
{
    int code = cli_conclude(client, client->call->operands[0]);
    return code == CLI_YES ? cli_emit_page(client->call, cli_output(client)) : code;
}

static int make_card(const cli_call *call, unsigned options)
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
    if (code != CLI_YES)
        return code;
    if (!is_for_people(call))
        return cli_emit(call, abp_span_of(abp_result_card(client.result)));
    abp_show_card(blueprint, options, client.result);
    return emit_page(&client);
}

static int make_catalogue(const cli_call *call, unsigned options)
{
    if (cli_has(call, &flag_check))
        return cli_misuse(call, "%s holds a card against one blueprint", flag_check.name);
    if (!is_for_people(call))
        return cli_misuse(call, "the protocol's card is of one blueprint; for a catalogue, add "
                                "--format text, markdown or html");
    cli_client client;
    batch_releases releases = {.are_former = false};
    int code = cli_client_new(call, &client);
    if (code == CLI_YES)
        code = batch_gather(&client, call->operands, &releases);
    if (code == CLI_YES) {
        abp_show_catalogue(releases.items, releases.count, options, client.result);
        code = emit_page(&client);
    }
    batch_releases_free(&releases);
    cli_client_free(&client);
    return code;
}

static int run(cli_call *call)
{
    unsigned options;
    batch_style style;
    if (!cli_page_options(call, &flag_format, &options) ||
        !batch_plan(call, call->operands, &style))
        return CLI_ERROR;
    return (style.is_many ? make_catalogue : make_card)(call, options);
}

const cli_command cli_card = {
    .name = "card",
    .operands = "INPUT...",
    .summary = "Print the card of a verified blueprint, or a catalogue",
    .details = "In JSON a card has only the id and the digest; the other forms are for people. A "
               "directory or several inputs give one page, and only if all pass.",
    .flags = CLI_FLAGS(&flag_format, &flag_check, CLI_VERIFIER_FLAGS, &batch_flag_lines,
                       &batch_flag_jobs, &flag_json, CLI_OUTPUT_FLAGS),
    .example = "abp card blueprint.json --key publisher.jwk --format text\n"
               "abp card blueprint.json --check card.json",
    .run = run,
};
