#include "cli/authoring/clock.h"
#include "cli/authoring/draft.h"
#include "cli/authoring/secret.h"
#include "cli/authoring/signer.h"
#include "cli/check/artifact.h"
#include "cli/commands/commands.h"
#include "cli/output/emit.h"

#include <sys/stat.h>

static const cli_flag flag_key = {.name = "--key",
                                  .value = "FILE",
                                  .is_input = true,
                                  .help = "the private key, in PEM or from OpenSSH"};
static const cli_flag flag_key_id = {
    .name = "--key-id", .value = "ID", .help = "the signer's name (the key file's stem)"};
static const cli_flag flag_created_at = {
    .name = "--created-at", .value = "TIME", .help = "such as 2026-01-31T12:00:00Z (now)"};
static const cli_flag flag_remove = {
    .name = "--remove", .value = "ID", .help = "drop this signer's entry", .repeats = true};

static int choose_key_id(const cli_call *call, const char *path, abp_signing *signing)
{
    struct stat key;
    const char *id = cli_value(call, &flag_key_id);
    if (!id && (strcmp(path, "-") == 0 || (stat(path, &key) == 0 && S_ISFIFO(key.st_mode))))
        return cli_misuse(call, "a key from a pipe has no name, so it needs --key-id");
    signing->key_id = abp_span_of(id ? id : cli_file_stem(call->arena, path));
    const char *fault = abp_key_id_fault(signing->key_id);
    if (fault)
        return cli_misuse(call, "the key id would be denied: %s; give --key-id a short name",
                          fault);
    return CLI_YES;
}

static int choose_time(const cli_call *call, abp_signing *signing)
{
    const char *given = cli_value(call, &flag_created_at);
    const char *time = given ? given : cli_timestamp(call);
    int64_t seconds;
    if (!time || !cli_time(call, &flag_created_at, &seconds))
        return CLI_ERROR;
    signing->created_at = abp_span_of(time);
    return CLI_YES;
}

static int read_signer(const cli_call *call, abp_signing *signing)
{
    const char *path = cli_value(call, &flag_key);
    if (path)
        return choose_key_id(call, path, signing) == CLI_YES ? choose_time(call, signing)
                                                             : CLI_ERROR;
    bool describes_signer = cli_has(call, &flag_key_id) || cli_has(call, &flag_created_at) ||
                            cli_has(call, &cli_flag_passphrase_file);
    if (describes_signer || !cli_has(call, &flag_remove))
        return cli_misuse(call, "give --key FILE to sign, or --remove ID to drop a signature");
    return CLI_YES;
}

static int run(cli_call *call)
{
    const char *path = call->operands[0];
    abp_signing signing = {0};
    cli_settings settings;
    review_outcome outcome;
    if (read_signer(call, &signing) != CLI_YES || cli_settings_read(call, &settings) != CLI_YES)
        return CLI_ERROR;
    settings.kind = (abp_kind)cli_choice(call, &cli_flag_sealed_kind);
    settings.allows_unsigned = true;
    int code = cli_open(&settings, path, &outcome);
    if (code != CLI_YES)
        return code;
    abp_sealed sealed = outcome.verifier->sealed;
    const char *id;
    for (size_t at = 0; code == CLI_YES && (id = cli_next_value(call, &flag_remove, &at)) != NULL;)
        code = cli_remove_signer(call, id, &sealed);
    if (code == CLI_YES && signing.key_id.data)
        code = cli_add_signer(call, cli_value(call, &flag_key), signing, &sealed);
    if (code != CLI_YES)
        return code;
    return cli_emit_value(&(cli_emitter){.call = call, .keeps_operand = true}, sealed.document.root,
                          cli_names_cbor(cli_output_path(call), cli_is_cbor(call, path)));
}

const cli_command cli_sign = {
    .name = "sign",
    .operands = "FILE",
    .summary = "Add, replace or remove a signature",
    .details =
        "The file must verify, and its digest does not change. SOURCE_DATE_EPOCH sets the "
        "time. An encrypted key's passphrase comes from --passphrase-file, " CLI_PASSPHRASE_VARIABLE
        " or the terminal.",
    .flags = CLI_FLAGS(&flag_key, &flag_key_id, &flag_created_at, &flag_remove,
                       &cli_flag_passphrase_file, &cli_flag_sealed_kind, &cli_flag_host,
                       &cli_flag_from, CLI_OUTPUT_FLAGS),
    .example = "abp sign blueprint.json --key release-2026.key -o blueprint.json",
    .run = run,
};
