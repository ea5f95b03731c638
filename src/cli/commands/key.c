#include "base/safe.h"
#include "cli/authoring/secret.h"
#include "cli/commands/commands.h"
#include "cli/output/emit.h"

static const cli_flag flag_format = {
    .name = "--format", .value = "jwk|pem", .help = "the form to write (jwk)"};
static const cli_flag flag_key_id = {
    .name = "--key-id", .value = "ID", .help = "name the key, or choose one of several"};

static const cli_flag flag_public = {.name = "--public",
                                     .help = "take 32 bare bytes as a public key"};

static int run(cli_call *call)
{
    unsigned options = (unsigned)cli_choice(call, &flag_format) |
                       (cli_has(call, &flag_public) ? ABP_BARE_KEY_IS_PUBLIC : 0);
    cli_client client;
    if (cli_client_start(call, &client) != CLI_YES ||
        cli_export_key(&client, call->operands[0], cli_value(call, &flag_key_id), options) !=
            CLI_YES)
        return CLI_ERROR;
    abp_buffer text = {.arena = call->arena};
    abp_add_safe_lines(&text, cli_output(&client));
    return cli_emit_page(call, abp_buffer_span(&text));
}

const cli_command cli_key = {
    .name = "key",
    .operands = "FILE",
    .summary = "Print the public key of a public or private key file",
    .details =
        "A key that has no id of its own gets the file's stem. A private key is never printed.",
    .flags = CLI_FLAGS(&flag_format, &flag_key_id, &flag_public, &cli_flag_passphrase_file,
                       CLI_OUTPUT_FLAGS),
    .example = "abp key release-2026.key --format pem -o release-2026.pem",
    .run = run,
};
