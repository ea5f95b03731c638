#include "cli/output/emit.h"
#include "files/write.h"
#include "testkit/commands/commands.h"
#include "testkit/commands/trial.h"
#include "verify/verify.h"

static const cli_flag flag_count = {
    .name = "--count", .value = "N", .help = "how many cases (1000)"};
static const cli_flag flag_seed = {
    .name = "--seed", .value = "N", .help = "a number that fixes which they are (0)"};
static const cli_flag flag_corpus = {
    .name = "--corpus", .value = "DIR", .help = "write each input as a file, to seed a fuzzer"};

/* Pairs of flags that ask for different things. */
static const cli_flag *const rivals[][2] = {{&trial_flag_case, &flag_count},
                                            {&trial_flag_case, &flag_seed},
                                            {&flag_corpus, &cli_flag_output},
                                            {&flag_corpus, &cli_flag_force}};

static int check_flags(const cli_call *call)
{
    for (size_t i = 0; i < ABP_COUNT(rivals); i++)
        if (cli_has(call, rivals[i][0]) && cli_has(call, rivals[i][1]))
            return cli_misuse(call, "%s and %s do not go together", rivals[i][0]->name,
                              rivals[i][1]->name);
    for (const cli_flag *const *flag = CLI_FLAGS(TRIAL_FLAGS); *flag && !call->program; flag++)
        if (cli_has(call, *flag))
            return cli_misuse(call, "%s is for testing a decoder; end the command with -- PROGRAM",
                              (*flag)->name);
    for (const cli_flag *const *flag = CLI_FLAGS(&flag_corpus, CLI_OUTPUT_FLAGS);
         *flag && call->program; flag++)
        if (cli_has(call, *flag))
            return cli_misuse(call,
                              "%s is for writing the cases, so it takes no program; --save keeps "
                              "those that fail",
                              (*flag)->name);
    return CLI_YES;
}

/* The labels are those of decoding, so it does not matter here what negotiation would say. */
static int read_base(const cli_call *call, abp_sealed *base)
{
    cli_client client;
    cli_input input = {.name = call->operands[0]};
    if (cli_client_start(call, &client) != CLI_YES)
        return CLI_ERROR;
    if (cli_fetch(&client, client.kind, call->arena, &input)) {
        abp_pass *pass = abp_verifier_begin(client.verifier, client.result);
        abp_text source = abp_input_text(client.verifier, client.kind, ABP_WIRE_TEXT, input.bytes);
        abp_status status = abp_decode_alone(client.verifier, &source, base, client.result);
        abp_result_finish(client.result, status, pass);
    }
    return cli_conclude(&client, input.name);
}

static int write_lines(const cli_call *call, mutate_series *series, uint64_t count,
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

static int write_files(const cli_call *call, mutate_series *series, uint64_t count,
                       abp_arena *scratch)
{
    const char *directory = cli_value(call, &flag_corpus);
    const char *path = directory;
    int error = file_need_directory(directory);
    mutate_case made;
    for (; count && !error && mutate_next(series, scratch, &made); count--)
        error = mutate_store(scratch, directory, &made, &path);
    call->arena->exhausted |= scratch->exhausted;
    return error ? cli_fail(call, path, "cannot write it: %s", strerror(error)) : CLI_YES;
}

static int use_cases(const cli_call *call, mutate_series *series, uint64_t count,
                     abp_arena *scratch)
{
    const char *id = cli_value(call, &trial_flag_case);
    if (id && !mutate_pick(series, id, scratch))
        return cli_advise(call, call->operands[0],
                          abp_format(call->arena, "it has no case \"%s\"", id),
                          "an id holds only for the file and the version of abp that gave it");
    count = id ? 1 : count;
    if (call->program)
        return trial_command(call, series, count);
    return (cli_has(call, &flag_corpus) ? write_files : write_lines)(call, series, count, scratch);
}

static int run(cli_call *call)
{
    uint64_t count = 1000;
    uint64_t seed = 0;
    if (check_flags(call) != CLI_YES ||
        !cli_number(call, &flag_count, 1, MUTATE_MOST_CASES, &count) ||
        !cli_number(call, &flag_seed, 0, UINT64_MAX, &seed))
        return CLI_ERROR;
    abp_sealed base = {0};
    int code = read_base(call, &base);
    if (code != CLI_YES)
        return call->program ? CLI_ERROR : code; /* which says nothing of the decoder */
    mutate_series series;
    if (!mutate_start(call->arena, &base, seed, &series))
        return CLI_ERROR;
    abp_arena scratch;
    abp_arena_init(&scratch, NULL);
    code = use_cases(call, &series, count, &scratch);
    abp_arena_free(&scratch);
    return code;
}

const cli_command cli_mutate = {
    .name = "mutate",
    .operands = "FILE",
    .takes_program = true,
    .summary = "Test a decoder with labelled near-misses of an artifact",
    .details = "After --, a program gets each case on standard input, or in place of {}, and must "
               "exit 0 if it is valid and 1 if not. Without one, each case is a line of JSON.",
    .flags = CLI_FLAGS(&flag_count, &flag_seed, &trial_flag_case, TRIAL_FLAGS, &cli_flag_json,
                       &flag_corpus, &cli_flag_sealed_kind, &cli_flag_from, CLI_OUTPUT_FLAGS),
    .example = "abp mutate blueprint.json --count 100 --strict -- abp verify -\n"
               "abp mutate blueprint.json --count 5000 --seed 7 -o cases.jsonl",
    .run = run,
};
