#include "cli/commands/commands.h"
#include "cli/output/emit.h"
#include "cli/source/source.h"

static const cli_flag flag_format = {
    .name = "--format", .value = "text|markdown|json", .help = "the form of the report (text)"};
static const cli_flag flag_fail_on = {.name = "--fail-on",
                                      .value = "review|widening",
                                      .help = "the mildest class that fails (review)"};
static const cli_flag flag_accept = {.name = "--accept",
                                     .value = "DIGEST",
                                     .help = "pass NEW if it is this reviewed release",
                                     .repeats = true};

static const cli_flag flag_rollback = {.name = "--allow-rollback",
                                       .help = "a lower release number only needs review"};

static int compare_sealed(const cli_client *client, unsigned options)
{
    const cli_call *call = client->call;
    abp_artifact *before;
    abp_artifact *after;
    if (cli_source_check_flags(call, ABP_BLUEPRINT) != CLI_YES)
        return CLI_ERROR;
    int old_code = cli_open(client, call->operands[0], &before);
    if (old_code == CLI_ERROR)
        return old_code;
    int new_code = cli_open(client, call->operands[1], &after);
    if (old_code != CLI_YES || new_code != CLI_YES)
        return new_code > old_code ? new_code : old_code;
    abp_compare(client->verifier, before, after, options, client->result);
    return CLI_YES;
}

/* The page is the report in either verdict, so the findings come alone after it. */
static int tell(const cli_client *client)
{
    const cli_call *call = client->call;
    abp_span page = cli_output(client);
    if (page.data && cli_emit_page(call, page) != CLI_YES)
        return CLI_ERROR;
    return cli_say_findings(client, call->operands[1]);
}

static int run(cli_call *call)
{
    unsigned options;
    cli_client client;
    if (!cli_page_options(call, &flag_format, &options) ||
        cli_client_start(call, &client) != CLI_YES)
        return CLI_ERROR;
    options |= (cli_choice(call, &flag_fail_on) == 1 ? ABP_TOLERATE_REVIEW : 0) |
               (cli_has(call, &flag_rollback) ? ABP_ALLOW_ROLLBACK : 0);
    const char *digest;
    for (size_t at = 0; (digest = cli_next_value(call, &flag_accept, &at)) != NULL;)
        if (!cli_is_set(&client, &flag_accept, abp_verifier_accept(client.verifier, digest)))
            return CLI_ERROR;
    bool has_source =
        cli_is_source(call, call->operands[0]) || cli_is_source(call, call->operands[1]);
    int code = (has_source ? cli_source_compare : compare_sealed)(&client, options);
    return code == CLI_YES ? tell(&client) : code;
}

const cli_command cli_diff = {
    .name = "diff",
    .operands = "OLD NEW",
    .summary = "Tell what a new release of a blueprint widens",
    .details = "Exits 1 if a change widens or needs review. OLD and NEW may also be two PixieCore "
               "files or two Seihou directories.",
    .flags = CLI_FLAGS(&flag_fail_on, &flag_accept, &flag_rollback, CLI_VERIFIER_FLAGS,
                       CLI_SOURCE_FLAGS, &flag_format, &cli_flag_json, CLI_OUTPUT_FLAGS),
    .example = "abp diff old.json new.json --key publisher.jwk --format markdown",
    .run = run,
};
