#include "abp/author.h"
#include "cli/commands/commands.h"
#include "cli/settings/input.h"

static const cli_flag flag_schema = {.name = "--extension-schema",
                                     .help = "print the pin of an extension's schema instead"};

static int print_pin(const cli_client *client, const char *path)
{
    const cli_call *call = client->call;
    abp_span text;
    if (call->option_count > 1)
        return cli_misuse(call, "%s goes with no other flag", flag_schema.name);
    if (cli_read(call, path, &text) != CLI_YES)
        return CLI_ERROR;
    if (abp_schema_pin(client->verifier, text.data, text.size, client->result) != ABP_OK)
        return cli_conclude(client, path);
    return cli_print(call, abp_span_of(abp_format(call->arena, "%s\n", cli_output(client).data)));
}

static int run(cli_call *call)
{
    cli_client client;
    abp_artifact *artifact;
    int code = cli_client_start(call, &client);
    if (code == CLI_YES && cli_has(call, &flag_schema))
        return print_pin(&client, call->operands[0]);
    if (code == CLI_YES)
        code = cli_open(&client, call->operands[0], &artifact);
    if (code != CLI_YES)
        return code;
    return cli_print(
        call, abp_span_of(abp_format(call->arena, "%s\n", abp_result_digest(client.result))));
}

const cli_command cli_digest = {
    .name = "digest",
    .operands = "FILE",
    .summary = "Print the content digest of a verified artifact",
    .details = "The digest is its identity. Signatures lie outside it, so it is not the hash of "
               "the file.",
    .flags = CLI_FLAGS(&cli_flag_kind, &flag_schema, CLI_VERIFIER_FLAGS),
    .example = "abp digest blueprint.json",
    .run = run,
};
