#include "abp/edit.h"
#include "cli/commands/commands.h"
#include "cli/output/rewrite.h"

static const cli_flag flag_trust = {.name = "--trust",
                                    .value = "FILE",
                                    .help = "the trust file to edit, or to make",
                                    .required = true};

static void add_keys(const cli_client *client, abp_span text, const void *context)
{
    (void)context;
    abp_trust_add_keys(text.data, text.size, client->call->operands[0], client->verifier,
                       client->result);
}

static void revoke_keys(const cli_client *client, abp_span text, const void *context)
{
    (void)context;
    abp_trust_revoke_keys(text.data, text.size, client->verifier, client->result);
}

static void withdraw(const cli_client *client, abp_span text, const void *digest)
{
    abp_trust_withdraw(text.data, text.size, digest, client->result);
}

static int edit_with_keys(const cli_call *call, const char **keys, cli_edit *edit)
{
    cli_client client;
    if (cli_client_start(call, &client) != CLI_YES)
        return CLI_ERROR;
    for (; *keys; keys++)
        if (!cli_load_keys(&client, *keys))
            return CLI_ERROR;
    return cli_rewrite(&client, cli_value(call, &flag_trust), edit, NULL);
}

static int run_add(cli_call *call)
{
    return edit_with_keys(call, call->operands + 1, add_keys);
}

static int run_revoke(cli_call *call)
{
    return edit_with_keys(call, call->operands, revoke_keys);
}

/* A file need only have its digest: an extension that this host lacks must not keep it in use. */
static int run_withdraw(cli_call *call)
{
    const char *digest = call->operands[0];
    cli_client client;
    abp_artifact *blueprint;
    if (cli_client_start(call, &client) != CLI_YES)
        return CLI_ERROR;
    if (!abp_span_starts_with(abp_span_of(digest), "sha-256:")) {
        cli_inspect(&client, digest, &blueprint);
        if (!abp_result_digest(client.result))
            return cli_conclude(&client, digest);
        digest = abp_format(call->arena, "%s", abp_result_digest(client.result));
    }
    return cli_rewrite(&client, cli_value(call, &flag_trust), withdraw, digest);
}

static const cli_command add_command = {
    .name = "add",
    .operands = "PRODUCER KEY...",
    .summary = "Let keys speak for a producer",
    .details = "PRODUCER is the part of an id before the slash. A KEY is a public key's file, or "
               "ID=FILE, as for `abp verify --key`.",
    .flags = CLI_FLAGS(&flag_trust),
    .example = "abp trust add com.example publisher.jwk --trust trust.json",
    .run = run_add,
};

static const cli_command revoke_command = {
    .name = "revoke",
    .operands = "KEY...",
    .summary = "Make a key's signatures count for nothing",
    .details = "It is revoked under every producer and id, whenever it signed. A KEY is a public "
               "key's file, and every key in that file is revoked.",
    .flags = CLI_FLAGS(&flag_trust),
    .example = "abp trust revoke publisher.jwk --trust trust.json",
    .run = run_revoke,
};

static const cli_command withdraw_command = {
    .name = "withdraw",
    .operands = "RELEASE",
    .summary = "Stop one release, whoever signed, pinned or locked it",
    .details = "RELEASE is a blueprint's file, or its digest.",
    .flags = CLI_FLAGS(&flag_trust, &cli_flag_from),
    .example = "abp trust withdraw blueprint.json --trust trust.json",
    .run = run_withdraw,
};

const cli_command cli_trust = {
    .name = "trust",
    .summary = "Edit a trust file: add a key, revoke one, withdraw a release",
    .example = "abp trust add com.example publisher.jwk --trust trust.json",
    .subcommands = CLI_COMMANDS(&add_command, &revoke_command, &withdraw_command),
};
