#include "cli/authoring/clock.h"
#include "cli/commands/commands.h"
#include "cli/output/emit.h"
#include "cli/source/source.h"

static int run(cli_call *call)
{
    cli_client client;
    const char *now = cli_timestamp(call);
    if (!now || cli_client_start(call, &client) != CLI_YES ||
        cli_source_check_flags(call, client.kind) != CLI_YES)
        return CLI_ERROR;
    abp_starter(client.kind, now, client.result);
    abp_span draft = cli_output(&client);
    int code = cli_conclude(&client, NULL);
    if (code == CLI_YES && cli_has(call, &cli_flag_source))
        code = cli_source_start(call, &draft);
    return code == CLI_YES ? cli_emit(call, draft) : code;
}

const cli_command cli_init = {
    .name = "init",
    .summary = "Write a draft to start from",
    .details =
        "The draft is readable JSON that seals as it stands. Edit it, then run abp seal. "
        "With --source it has the source's ports and tools, each with its most cautious traits, "
        "and seals only with --source.",
    .flags = CLI_FLAGS(&cli_flag_sealed_kind, &cli_flag_source, CLI_SOURCE_FLAGS, CLI_OUTPUT_FLAGS),
    .example = "abp init -o draft.json\n"
               "abp init --source triage.yaml -o draft.json",
    .run = run,
};
