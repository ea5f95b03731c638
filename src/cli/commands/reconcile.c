#include "abp/reconcile.h"
#include "cli/commands/commands.h"
#include "cli/settings/tools.h"

static int run(cli_call *call)
{
    cli_client client;
    cli_input blueprint = {.name = call->operands[0]};
    cli_input deployment = {.name = call->operands[1]};
    abp_tools *tools;
    if (cli_client_start(call, &client) != CLI_YES || cli_load_tools(&client, &tools) != CLI_YES)
        return CLI_ERROR;
    if (!cli_fetch(&client, ABP_BLUEPRINT, call->arena, &blueprint))
        return cli_report(&client, blueprint.name);
    if (!cli_fetch(&client, ABP_DEPLOYMENT, call->arena, &deployment))
        return cli_report(&client, deployment.name);
    abp_span b = blueprint.bytes;
    abp_span d = deployment.bytes;
    if (tools)
        abp_reconcile_tools(client.verifier, tools, b.data, b.size, d.data, d.size, NULL, 0,
                            client.result);
    else
        abp_reconcile(client.verifier, b.data, b.size, d.data, d.size, NULL, 0, client.result);
    return cli_report(&client, blueprint.name);
}

const cli_command cli_reconcile = {
    .name = "reconcile",
    .operands = "BLUEPRINT DEPLOYMENT",
    .summary = "Check a deployment of a blueprint against a host's bounds",
    .details =
        "Verifies both artifacts and their binding, and prints the bounds that hold once "
        "the deployment and the host have narrowed them. The blueprint is judged as `abp verify` "
        "does. Every signature needs a key from --key or the host file, unless it is the "
        "blueprint's "
        "and only --trust gives keys. With --tools, each bound tool must be listed, unchanged.",
    .flags = CLI_FLAGS(&cli_flag_import_host, &cli_flag_tools, &cli_flag_key, &cli_flag_trust,
                       &cli_flag_lock, &cli_flag_policy, &cli_flag_allow_unsigned, &cli_flag_now,
                       &cli_flag_from, &cli_flag_json),
    .example = "abp reconcile blueprint.json deployment.json --host host.json",
    .run = run,
};
