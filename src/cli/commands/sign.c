#include "cli/authoring/clock.h"
#include "cli/authoring/secret.h"
#include "cli/authoring/signer.h"
#include "cli/commands/commands.h"
#include "cli/output/emit.h"

static const cli_flag flag_key = {.name = "--key",
                                  .value = "FILE",
                                  .is_input = true,
                                  .help = "the private key; with a PROGRAM, the public one"};
static const cli_flag flag_key_id = {
    .name = "--key-id", .value = "ID", .help = "the signer's name (the key file's stem)"};
static const cli_flag flag_created_at = {
    .name = "--created-at", .value = "TIME", .help = "such as 2026-01-31T12:00:00Z (now)"};
static const cli_flag flag_remove = {
    .name = "--remove", .value = "ID", .help = "drop this signer's entry", .repeats = true};

typedef struct signer {
    const char *key_id; /* NULL unless a private key signs */
    const char *created_at;
} signer;

static int choose_key_id(const cli_call *call, const char *path, signer *who)
{
    const char *id = cli_value(call, &flag_key_id);
    if (!id && cli_is_pipe(path))
        return cli_misuse(call, "a key from a pipe has no name, so it needs --key-id");
    who->key_id = id ? id : cli_file_stem(call->arena, path);
    const char *fault = abp_key_id_fault(who->key_id);
    if (fault)
        return cli_misuse(call, "the key id would be denied: %s; give --key-id a short name",
                          fault);
    return CLI_YES;
}

static int choose_time(const cli_call *call, signer *who)
{
    const char *given = cli_value(call, &flag_created_at);
    const char *time = given ? given : cli_timestamp(call);
    int64_t seconds;
    if (!time || !cli_time(call, &flag_created_at, &seconds))
        return CLI_ERROR;
    who->created_at = time;
    return CLI_YES;
}

static int read_signer(const cli_call *call, signer *who)
{
    const char *path = cli_value(call, &flag_key);
    if (call->program)
        return path ? choose_time(call, who)
                    : cli_misuse(call, "a PROGRAM needs --key with its public key");
    if (path)
        return choose_key_id(call, path, who) == CLI_YES ? choose_time(call, who) : CLI_ERROR;
    bool describes_signer = cli_has(call, &flag_key_id) || cli_has(call, &flag_created_at) ||
                            cli_has(call, &cli_flag_passphrase_file);
    if (describes_signer || !cli_has(call, &flag_remove))
        return cli_misuse(call, "give --key FILE to sign, or --remove ID to drop a signature");
    return CLI_YES;
}

/* The private key is read here, and wiped before this returns. */
static int add_signer(const cli_client *client, const signer *who, abp_artifact **artifact)
{
    abp_span bytes = cli_bytes_of(*artifact);
    cli_secret secret;
    int code = cli_secret_read(client, cli_value(client->call, &flag_key), &secret);
    if (code == CLI_YES)
        abp_sign(client->verifier, client->kind, bytes.data, bytes.size, who->key_id, secret.key,
                 who->created_at, client->result, artifact);
    cli_secret_free(&secret);
    return code == CLI_YES ? cli_conclude(client, client->call->operands[0]) : code;
}

static int add_outside_signer(const cli_client *client, const signer *who, abp_artifact **artifact)
{
    const cli_call *call = client->call;
    if (cli_export_key(client, cli_value(call, &flag_key), cli_value(call, &flag_key_id),
                       ABP_KEY_AS_JWK | ABP_BARE_KEY_IS_PUBLIC) != CLI_YES)
        return CLI_ERROR;
    return cli_sign_by_program(client, abp_arena_copy(call->arena, cli_output(client)).data,
                               who->created_at, artifact);
}

static int run(cli_call *call)
{
    const char *path = call->operands[0];
    signer who = {NULL, NULL};
    cli_client client;
    abp_artifact *artifact;
    if (read_signer(call, &who) != CLI_YES || cli_client_start(call, &client) != CLI_YES)
        return CLI_ERROR;
    abp_verifier_allow_unsigned(client.verifier, true);
    int code = cli_open(&client, path, &artifact);
    abp_verifier_set_encoding(client.verifier, client.kind, ABP_IN_JSON);
    const char *id;
    for (size_t at = 0;
         code == CLI_YES && (id = cli_next_value(call, &flag_remove, &at)) != NULL;) {
        abp_span bytes = cli_bytes_of(artifact);
        abp_unsign(client.verifier, client.kind, bytes.data, bytes.size, id, client.result,
                   &artifact);
        code = cli_conclude(&client, path);
    }
    if (code == CLI_YES && who.created_at)
        code = (call->program ? add_outside_signer : add_signer)(&client, &who, &artifact);
    return code == CLI_YES ? cli_emit_artifact(&client, artifact, true) : code;
}

const cli_command cli_sign = {
    .name = "sign",
    .operands = "FILE",
    .summary = "Add, replace or remove a signature",
    .details =
        "The file must verify, and its digest does not change. SOURCE_DATE_EPOCH sets the "
        "time. An encrypted key's passphrase comes from --passphrase-file, " CLI_PASSPHRASE_VARIABLE
        " or the terminal. A PROGRAM signs its standard input, and prints the signature raw or in "
        "base64.",
    .flags = CLI_FLAGS(&flag_key, &flag_key_id, &flag_created_at, &flag_remove,
                       &cli_flag_passphrase_file, &cli_flag_sealed_kind, &cli_flag_host,
                       &cli_flag_from, CLI_OUTPUT_FLAGS),
    .example = "abp sign blueprint.json --key release-2026.key -o blueprint.json\n"
               "abp sign blueprint.json --key kms.jwk -o blueprint.json -- ./kms-sign",
    .run = run,
    .takes_program = true,
};
