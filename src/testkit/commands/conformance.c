#include "cli/console/print.h"
#include "cli/output/emit.h"
#include "testkit/commands/commands.h"
#include "testkit/conformance/runner.h"
#include "testkit/conformance/serve.h"

static const cli_flag flag_corpus = {.name = "--corpus",
                                     .value = "DIR",
                                     .help = "the directory that holds index.json",
                                     .required = true};
static const cli_flag flag_results = {.name = "--results",
                                      .help = "print every case's result, not the summary"};
static const cli_flag flag_serve = {.name = "--serve",
                                    .help = "answer a harness on standard input and output"};

static int run_corpus(const cli_call *call, const corpus *loaded)
{
    runner_outcome outcome;
    abp_status status = runner_run(loaded, &outcome);
    if (status != ABP_OK)
        return cli_fail_status(call, status);
    const abp_buffer *document = cli_has(call, &flag_results) ? &outcome.results : &outcome.summary;
    if (cli_emit(call, abp_buffer_span(document)) != CLI_YES)
        return CLI_ERROR;
    /* Only the certification line may come before the output. */
    for (size_t i = 0; i < outcome.disagreements.count; i++)
        cli_say(call, &(abp_finding){
                          .input = abp_excerpt(call->arena, outcome.disagreements.entries[i].key),
                          .severity = ABP_SHORTFALL,
                          .message = "the result is not what the case expects"});
    return outcome.disagreements.count ? CLI_NO : CLI_YES;
}

static int run(cli_call *call)
{
    if (cli_has(call, &flag_results) && cli_has(call, &flag_serve))
        return cli_misuse(call, "give --results or --serve, not both");
    corpus loaded = {.arena = call->arena};
    if (!corpus_load(&loaded, cli_value(call, &flag_corpus)))
        return call->arena->exhausted ? CLI_ERROR : cli_fail(call, NULL, "%s", loaded.fault);
    fprintf(stderr, "corpus digest %s the release-certified corpus\n",
            corpus_is_certified(&loaded) ? "matches" : "does not match");
    if (!cli_has(call, &flag_serve))
        return run_corpus(call, &loaded);
    const char *fault = serve_requests(&loaded);
    return fault ? cli_fail(call, NULL, "%s", fault) : CLI_YES;
}

const cli_command cli_conformance = {
    .name = "conformance",
    .summary = "Run the protocol's conformance corpus",
    .details = "Checks the corpus's integrity, runs every case and prints the summary as canonical "
               "JSON. The exit code is 1 if any case disagrees.",
    .flags = CLI_FLAGS(&flag_corpus, &flag_results, &flag_serve),
    .example = "abp conformance --corpus priv/conformance",
    .run = run,
};
