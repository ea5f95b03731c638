#include "abp/edit.h"
#include "cli/batch/gather.h"
#include "cli/commands/commands.h"
#include "cli/output/rewrite.h"

static const cli_flag flag_lock = {
    .name = "--lock", .value = "FILE", .help = "the lock to edit, or to make", .required = true};
static const cli_flag flag_rollback = {.name = "--allow-rollback",
                                       .help = "let an id go back to a lower release"};

static void edit(const cli_client *client, abp_span text, const void *context)
{
    const batch_releases *releases = context;
    abp_lock_releases(text.data, text.size, releases->items, releases->count,
                      cli_has(client->call, &flag_rollback) ? ABP_ALLOW_ROLLBACK : 0,
                      client->result);
}

static int run(cli_call *call)
{
    cli_client client;
    batch_releases releases = {.are_former = false};
    int code = cli_client_new(call, &client);
    if (code == CLI_YES)
        code = batch_gather(&client, call->operands, &releases);
    if (code == CLI_YES)
        code = cli_rewrite(&client, cli_value(call, &flag_lock), edit, &releases);
    batch_releases_free(&releases);
    cli_client_free(&client);
    return code;
}

const cli_command cli_lock = {
    .name = "lock",
    .operands = "INPUT...",
    .summary = "Record the releases that you have reviewed",
    .details =
        "Verifies the inputs, and sets each of their ids to exactly those releases. Other ids "
        "stay. Nothing is written if an input fails, reuses a number or goes back.",
    .flags = CLI_FLAGS(&flag_lock, &flag_rollback, &cli_flag_key, &cli_flag_trust, &cli_flag_policy,
                       &cli_flag_allow_unsigned, &cli_flag_host, &cli_flag_now, &cli_flag_from,
                       &batch_flag_lines, &batch_flag_jobs),
    .example = "abp lock blueprint.json --lock abp.lock --key publisher.jwk",
    .run = run,
};
