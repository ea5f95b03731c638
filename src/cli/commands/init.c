#include "cli/authoring/clock.h"
#include "cli/authoring/draft.h"
#include "cli/authoring/starter.h"
#include "cli/commands/commands.h"
#include "cli/console/print.h"
#include "cli/output/emit.h"
#include "cli/source/source.h"
#include "json/write.h"

static int run(cli_call *call)
{
    const char *now = cli_timestamp(call);
    if (!now)
        return CLI_ERROR;
    abp_kind kind = (abp_kind)cli_choice(call, &cli_flag_sealed_kind);
    const abp_json *draft = starter_draft(call->arena, abp_sealed_kind_of(kind), now);
    int code = cli_source_check_flags(call, kind);
    if (code == CLI_YES && cli_has(call, &cli_flag_source))
        code = cli_source_start(call, &draft);
    if (code != CLI_YES)
        return code;
    abp_buffer text = {.arena = call->arena};
    if (draft)
        abp_put_pretty(&text, draft);
    return cli_emit(call, abp_buffer_span(&text));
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
