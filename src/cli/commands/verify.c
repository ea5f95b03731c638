#include "cli/batch/feed.h"
#include "cli/commands/commands.h"
#include "cli/source/source.h"
#include "files/path.h"

#include <unistd.h>

enum { MOST_JOBS = 256 };

static const cli_flag flag_lines = {.name = "--lines",
                                    .help = "each line of an input is one artifact"};
static const cli_flag flag_jobs = {.name = "--jobs",
                                   .value = "N",
                                   .help = "how many threads to use (one for each core)",
                                   .letter = 'j'};
static const cli_flag flag_quiet = {
    .name = "--quiet", .help = "print only what is not valid", .letter = 'q'};

static uint64_t count_cores(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : (uint64_t)(cores < MOST_JOBS ? cores : MOST_JOBS);
}

static int verify_with_source(const cli_call *call, const batch_style *style)
{
    cli_client client;
    abp_artifact *blueprint;
    if (cli_client_start(call, &client) != CLI_YES)
        return CLI_ERROR;
    if (cli_inspect(&client, call->operands[0], &blueprint) == ABP_OK)
        cli_source_match(&client, blueprint);
    return batch_tell(&client, call->operands[0], style);
}

static int verify_all(const cli_call *call, size_t jobs, const batch_style *style)
{
    cli_client client;
    batch_pool *pool =
        cli_client_new(call, &client) == CLI_YES ? batch_pool_new(&client, jobs, *style) : NULL;
    for (const char **operand = call->operands;
         pool && *operand && batch_feed(pool, *operand, cli_has(call, &flag_lines));)
        operand++;
    int code = pool ? batch_pool_finish(pool) : CLI_ERROR;
    cli_client_free(&client);
    return code;
}

static int run(cli_call *call)
{
    bool as_lines = cli_has(call, &flag_lines);
    batch_style style = {
        .json = cli_has(call, &cli_flag_json),
        .is_many = as_lines || call->operand_count > 1 || file_is_directory(call->operands[0]),
        .quiet = cli_has(call, &flag_quiet),
        .colour_results = cli_has_colour(stdout),
        .colour_messages = cli_has_colour(stderr),
    };
    if (style.is_many && cli_has(call, &cli_flag_expect_digest))
        return cli_misuse(call, "--expect-digest takes one input; for many, pin them with --trust");
    if (style.is_many && cli_has(call, &cli_flag_source))
        return cli_misuse(call, "--source takes one input: the file that was sealed from it");
    if (as_lines && cli_encoding(call, "") == ABP_IN_CBOR)
        return cli_misuse(call, "CBOR has no lines, so --lines cannot go with --from cbor");
    uint64_t jobs = style.is_many ? count_cores() : 1;
    if (!cli_number(call, &flag_jobs, 1, MOST_JOBS, &jobs) ||
        cli_source_check_flags(call, (abp_kind)cli_choice(call, &cli_flag_kind)) != CLI_YES)
        return CLI_ERROR;
    return cli_has(call, &cli_flag_source) ? verify_with_source(call, &style)
                                           : verify_all(call, jobs, &style);
}

const cli_command cli_verify = {
    .name = "verify",
    .operands = "INPUT...",
    .summary = "Check an artifact's bytes, structure, digest and signatures",
    .details =
        "An INPUT is a file, a directory of *.json and *.cbor files, or - for standard input.",
    .flags = CLI_FLAGS(CLI_VERIFIER_FLAGS, &cli_flag_expect_digest, &cli_flag_kind, &cli_flag_limit,
                       &cli_flag_engine, &flag_lines, &flag_jobs, &cli_flag_source,
                       CLI_SOURCE_FLAGS, &cli_flag_json, &flag_quiet),
    .example = "abp verify blueprint.json --key publisher.jwk",
    .run = run,
};
