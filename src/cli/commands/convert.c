#include "abp/author.h"
#include "cli/commands/commands.h"
#include "cli/output/emit.h"

/* Its words are in the order of abp_encoding. */
static const cli_flag flag_to = {
    .name = "--to", .value = "json|cbor", .help = "the form to write", .required = true};

static int run(cli_call *call)
{
    cli_client client;
    cli_input input = {.name = call->operands[0], .limit = ABP_MAX_DRAFT_SIZE};
    abp_encoding to = (abp_encoding)cli_choice(call, &flag_to);
    abp_encoding from =
        cli_has(call, &cli_flag_from)
            ? cli_encoding(call, input.name)
            : cli_named_encoding(input.name, to == ABP_IN_CBOR ? ABP_IN_JSON : ABP_IN_CBOR);
    if (cli_client_start(call, &client) != CLI_YES)
        return CLI_ERROR;
    if (!cli_fetch(&client, client.kind, call->arena, &input) ||
        abp_convert(client.verifier, from, to, input.bytes.data, input.bytes.size, client.result) !=
            ABP_OK)
        return cli_conclude(&client, input.name);
    return cli_emit_encoded(&(cli_emitter){.call = call, .keeps_operand = true},
                            cli_output(&client), to);
}

const cli_command cli_convert = {
    .name = "convert",
    .operands = "FILE",
    .summary = "Convert between canonical JSON and deterministic CBOR",
    .details = "The value stays the same, so digests and signatures hold; they are not checked "
               "here. An input named neither *.json nor *.cbor is read in the other form.",
    .flags = CLI_FLAGS(&flag_to, &cli_flag_from, CLI_OUTPUT_FLAGS),
    .example = "abp convert blueprint.json --to cbor -o blueprint.cbor",
    .run = run,
};
