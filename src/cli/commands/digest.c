#include "cli/commands/commands.h"
#include "cli/settings/input.h"

static int run(cli_call *call)
{
    cli_client client;
    abp_artifact *artifact;
    int code = cli_client_start(call, &client);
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
    .flags = CLI_FLAGS(&cli_flag_kind, CLI_VERIFIER_FLAGS),
    .example = "abp digest blueprint.json",
    .run = run,
};
