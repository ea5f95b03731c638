#include "cli/output/emit.h"
#include "cli/settings/input.h"
#include "testkit/commands/commands.h"
#include "testkit/mutate/series.h"
#include "verify/verify.h"

static const cli_flag flag_count = {
    .name = "--count", .value = "N", .help = "how many inputs to write (1000)"};
static const cli_flag flag_seed = {
    .name = "--seed", .value = "N", .help = "a number that fixes which they are (0)"};

/* The labels are those of decoding, so it does not matter here what negotiation would say. */
static int read_blueprint(const cli_call *call, abp_sealed *blueprint)
{
    cli_client client;
    cli_input input = {.name = call->operands[0]};
    if (cli_client_start(call, &client) != CLI_YES)
        return CLI_ERROR;
    if (cli_fetch(&client, ABP_BLUEPRINT, call->arena, &input)) {
        abp_pass *pass = abp_verifier_begin(client.verifier, client.result);
        abp_text source =
            abp_input_text(client.verifier, ABP_BLUEPRINT, ABP_WIRE_TEXT, input.bytes);
        abp_status status = abp_decode_alone(client.verifier, &source, blueprint, client.result);
        abp_result_finish(client.result, status, pass);
    }
    return cli_conclude(&client, input.name);
}

static int write_cases(const cli_call *call, mutate_series *series, uint64_t count,
                       abp_arena *scratch)
{
    cli_emitter result = {.call = call};
    int code = CLI_YES;
    mutate_case made;
    for (; count && code == CLI_YES && mutate_next(series, scratch, &made); count--) {
        abp_buffer json = {.arena = scratch};
        mutate_put_case(&json, &made);
        abp_span line = cli_safe_json(scratch, abp_buffer_span(&json));
        if (scratch->exhausted)
            break;
        code = cli_emit_piece(&result, line);
    }
    call->arena->exhausted |= scratch->exhausted;
    return code == CLI_YES ? cli_emit_finish(&result) : code;
}

static int run(cli_call *call)
{
    uint64_t count = 1000;
    uint64_t seed = 0;
    if (!cli_number(call, &flag_count, 1, MUTATE_MOST_CASES, &count) ||
        !cli_number(call, &flag_seed, 0, UINT64_MAX, &seed))
        return CLI_ERROR;
    abp_sealed blueprint = {0};
    int code = read_blueprint(call, &blueprint);
    if (code != CLI_YES)
        return code;
    mutate_series series;
    if (!mutate_start(call->arena, blueprint.document.root, seed, &series))
        return CLI_ERROR;
    abp_arena scratch;
    abp_arena_init(&scratch, NULL);
    code = write_cases(call, &series, count, &scratch);
    abp_arena_free(&scratch);
    return code;
}

const cli_command cli_mutate = {
    .name = "mutate",
    .operands = "FILE",
    .summary = "Write labelled near-misses of a blueprint, to test a decoder",
    .details = "Each line is JSON with an id, the input as text or base64url, and the verdict that "
               "the protocol's decode must give it. The verdict follows from how the input was "
               "made. The same file and seed give the same lines.",
    .flags = CLI_FLAGS(&flag_count, &flag_seed, &cli_flag_from, CLI_OUTPUT_FLAGS),
    .example = "abp mutate blueprint.json --count 5000 --seed 7 -o cases.jsonl",
    .run = run,
};
