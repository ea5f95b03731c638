#include "cli/authoring/draft.h"
#include "cli/commands/commands.h"
#include "cli/console/print.h"
#include "cli/output/emit.h"
#include "json/write.h"

/* Five times what an artifact may have. It bounds what indentation can make of a small input. */
enum { MAX_NODES = 1000000 };

static const cli_flag flag_pretty = {.name = "--pretty", .help = "write it indented, for editing"};

static int run(cli_call *call)
{
    const char *path = call->operands[0];
    cli_draft draft = {.call = call, .path = path, .is_cbor = cli_is_cbor(call, path)};
    abp_limits limits = abp_open_limits;
    limits.most[ABP_LIMIT_NODES] = MAX_NODES;
    int code = cli_draft_read(&draft, &limits);
    if (code != CLI_YES)
        return code;
    cli_emitter result = {.call = call, .keeps_operand = true};
    if (!cli_has(call, &flag_pretty))
        return cli_emit_value(&result, draft.root, false);
    abp_buffer text = {.arena = call->arena};
    abp_put_pretty(&text, draft.root);
    return cli_emit_bytes(&result, abp_buffer_span(&text));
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
