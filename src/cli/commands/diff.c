#include "cli/batch/gather.h"
#include "cli/commands/commands.h"
#include "cli/output/emit.h"
#include "cli/source/source.h"

static const cli_flag flag_format = {
    .name = "--format", .value = "text|markdown|json", .help = "the form to write (text)"};
static const cli_flag flag_fail_on = {.name = "--fail-on",
                                      .value = "review|widening",
                                      .help = "the mildest class that fails (review)"};
static const cli_flag flag_accept = {.name = "--accept",
                                     .value = "DIGEST",
                                     .help = "pass NEW if it is this reviewed release",
                                     .repeats = true};

static const cli_flag flag_rollback = {.name = "--allow-rollback",
                                       .help = "a lower release number only needs review"};

/* The page is the report in either verdict, so the findings come alone after it. */
static int tell(const cli_client *client)
{
    const cli_call *call = client->call;
    abp_span page = cli_output(client);
    if (page.data && cli_emit_page(call, page) != CLI_YES)
        return CLI_ERROR;
    return cli_say_findings(client, call->operands[1]);
}

static int compare_files(const cli_client *client, unsigned options)
{
    const cli_call *call = client->call;
    cli_input old = {.name = call->operands[0]};
    abp_artifact *before = cli_fetch(client, ABP_BLUEPRINT, call->arena, &old)
                               ? cli_open_fetched(client, &old, true)
                               : NULL;
    abp_artifact *after = NULL;
    int code = cli_conclude(client, old.name);
    if (code != CLI_ERROR)
        code = cli_worse(code, cli_open(client, call->operands[1], &after));
    if (code == CLI_YES) {
        abp_compare(client->verifier, before, after, options, client->result);
        code = tell(client);
    }
    abp_artifact_free(before);
    abp_artifact_free(after);
    return code;
}

static int compare_directories(const cli_client *client, unsigned options)
{
    const char **operands = client->call->operands;
    batch_releases before = {.are_former = true};
    batch_releases after = {.are_former = false};
    int code = batch_gather(client, (const char *[]){operands[0], NULL}, &before);
    code = cli_worse(code, batch_gather(client, operands + 1, &after));
    if (code == CLI_YES) {
        abp_compare_all(client->verifier, before.items, before.count, after.items, after.count,
                        options, client->result);
        code = tell(client);
    }
    batch_releases_free(&before);
    batch_releases_free(&after);
    return code;
}

static int compare(const cli_client *client, unsigned options)
{
    const cli_call *call = client->call;
    const char *digest;
    for (size_t at = 0; (digest = cli_next_value(call, &flag_accept, &at)) != NULL;)
        if (!cli_is_set(client, &flag_accept, abp_verifier_accept(client->verifier, digest)))
            return CLI_ERROR;
    bool has_many[2];
    bool has_source = false;
    for (size_t i = 0; i < 2; i++) {
        has_many[i] = cli_holds_releases(call, call->operands[i]);
        has_source |= !has_many[i] && cli_is_source(call, call->operands[i]);
    }
    if (has_source) {
        int code = cli_source_compare(client, options);
        return code == CLI_YES ? tell(client) : code;
    }
    if (cli_source_check_flags(call, ABP_BLUEPRINT) != CLI_YES)
        return CLI_ERROR;
    if (has_many[0] != has_many[1])
        return cli_misuse(call,
                          "%s is a directory and %s is not; compare two files, or two directories",
                          call->operands[has_many[1]], call->operands[has_many[0]]);
    return (has_many[0] ? compare_directories : compare_files)(client, options);
}

static int run(cli_call *call)
{
    unsigned options;
    cli_client client;
    if (!cli_page_options(call, &flag_format, &options))
        return CLI_ERROR;
    options |= (cli_choice(call, &flag_fail_on) == 1 ? ABP_TOLERATE_REVIEW : 0) |
               (cli_has(call, &flag_rollback) ? ABP_ALLOW_ROLLBACK : 0);
    int code = cli_client_new(call, &client);
    if (code == CLI_YES)
        code = compare(&client, options);
    cli_client_free(&client);
    return code;
}

const cli_command cli_diff = {
    .name = "diff",
    .operands = "OLD NEW",
    .summary = "Tell what a new release of a blueprint widens",
    .details = "Exits 1 if a change widens or needs review. OLD and NEW may also be two "
               "directories of releases, two PixieCore files or two Seihou directories.",
    .flags = CLI_FLAGS(&flag_fail_on, &flag_accept, &flag_rollback, CLI_VERIFIER_FLAGS,
                       CLI_SOURCE_FLAGS, &flag_format, &cli_flag_json, CLI_OUTPUT_FLAGS),
    .example = "abp diff old.json new.json --key publisher.jwk --format markdown",
    .run = run,
};
