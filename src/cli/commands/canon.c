#include "abp/author.h"
#include "cli/commands/commands.h"
#include "cli/output/emit.h"

static const cli_flag flag_pretty = {.name = "--pretty", .help = "write it indented, for editing"};

static int run(cli_call *call)
{
    cli_client client;
    cli_input input = {.name = call->operands[0], .limit = ABP_MAX_DRAFT_SIZE};
    bool indents = cli_has(call, &flag_pretty);
    if (cli_client_start(call, &client) != CLI_YES)
        return CLI_ERROR;
    if (!cli_fetch(&client, client.kind, call->arena, &input) ||
        abp_canonicalize(client.verifier, cli_encoding(call, input.name), indents, input.bytes.data,
                         input.bytes.size, client.result) != ABP_OK)
        return cli_conclude(&client, input.name);
    cli_emitter result = {.call = call, .keeps_operand = true};
    return indents ? cli_emit_bytes(&result, cli_output(&client))
                   : cli_emit_encoded(&result, cli_output(&client), ABP_IN_JSON);
}

const cli_command cli_canon = {
    .name = "canon",
    .operands = "FILE",
    .summary = "Write any JSON in canonical form (RFC 8785)",
    .details = "It changes the spelling, never the value, and neither checks nor updates a digest.",
    .flags = CLI_FLAGS(&flag_pretty, &cli_flag_from, CLI_OUTPUT_FLAGS),
    .example = "abp canon blueprint.json --pretty -o next.json",
    .run = run,
};
