#include "cli/authoring/draft.h"
#include "cli/commands/commands.h"
#include "cli/console/print.h"
#include "cli/output/emit.h"

static const cli_flag flag_to = {
    .name = "--to", .value = "json|cbor", .help = "the form to write", .required = true};

static int run(cli_call *call)
{
    const char *path = call->operands[0];
    bool to_cbor = strcmp(cli_value(call, &flag_to), "cbor") == 0;
    cli_draft draft = {.call = call,
                       .path = path,
                       .is_cbor = cli_has(call, &cli_flag_from) ? cli_is_cbor(call, path)
                                                                : cli_names_cbor(path, !to_cbor)};
    int code = cli_draft_read(&draft, &abp_protocol_limits);
    cli_emitter result = {.call = call, .keeps_operand = true};
    return code == CLI_YES ? cli_emit_value(&result, draft.root, to_cbor) : code;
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
