#include "cli/review/reconcile.h"

#include "abp/reconcile.h"
#include "cbor/form.h"
#include "cli/commands/commands.h"
#include "cli/settings/check.h"
#include "cli/settings/file.h"
#include "files/read.h"
#include "json/write.h"

static const cli_flag flag_host = {.name = "--host",
                                   .value = "FILE",
                                   .help = "the host's bounds, support and observations",
                                   .required = true};

static int report_problem(const cli_call *call, const review_outcome *outcome)
{
    abp_buffer out = {.arena = call->arena};
    int code = CLI_YES;
    if (cli_has(call, &cli_flag_json)) {
        review_add_report(&out, outcome);
        code = cli_print(call, abp_buffer_span(&out));
    } else {
        cli_say(call, &outcome->problem);
    }
    return code == CLI_YES ? review_exit_code(outcome->verdict) : code;
}

static int report_evidence(const cli_call *call, const review_import *import,
                           const abp_result *result)
{
    abp_buffer out = {.arena = call->arena};
    if (!cli_has(call, &cli_flag_json)) {
        review_add_import(&out, cli_has_colour(stdout), import, result);
        return cli_print(call, abp_buffer_span(&out));
    }
    abp_span evidence;
    evidence.data = abp_result_evidence(result, "", &evidence.size);
    abp_put_open(&out, '{');
    abp_put_text(abp_put_name(&out, "verdict"), review_verdict_names[REVIEW_VALID]);
    abp_put_raw(abp_put_name(&out, "evidence"), evidence);
    abp_put_close(&out, '}');
    return cli_print_json(call, abp_buffer_span(&out));
}

/* A file that cannot be read, or is not CBOR though it should be, is reported as `verify` would. */
static int read_artifact(const cli_checker *checker, const char *path, abp_span *json)
{
    const cli_call *call = checker->settings->call;
    const abp_limits *limits = &checker->verifier->limits;
    cli_input input = {.name = path};
    abp_pass pass;
    abp_pass_init(&pass, call->arena);
    input.error = file_read(call->arena, path, limits->most[ABP_LIMIT_BYTES], &input.bytes);
    *json = input.bytes;
    if (!input.error &&
        (!cli_is_cbor(call, path) || abp_cbor_to_json(&pass, input.bytes, limits, json)))
        return CLI_YES;
    review_outcome outcome = cli_check(checker, call->arena, input);
    return report_problem(call, &outcome);
}

static int read_inputs(const cli_checker *checker, review_import *import)
{
    const cli_call *call = checker->settings->call;
    size_t piped = 0;
    for (size_t i = 0; i < ABP_SOURCE_COUNT; i++)
        piped += strcmp(import->names[i], "-") == 0;
    if (piped > 1)
        return cli_misuse(call, "only one input can come from standard input");
    int code = cli_read(call, import->names[ABP_SOURCE_HOST], &import->texts[ABP_SOURCE_HOST]);
    for (size_t i = 0; code == CLI_YES && i < ABP_SIDE_COUNT; i++)
        code = read_artifact(checker, import->names[i], &import->texts[i]);
    return code;
}

static int report_refusal(const cli_checker *checker, const review_import *import,
                          abp_status status)
{
    const cli_call *call = checker->settings->call;
    abp_source source = status == ABP_UNMET ? ABP_SOURCE_BLUEPRINT : import->found.at_fault;
    review_outcome outcome = {.input = import->names[source], .result = checker->result};
    if (status == ABP_UNMET) {
        outcome.verdict = REVIEW_UNMET;
        outcome.problem = (cli_message){
            .input = outcome.input,
            .label = review_verdict_names[REVIEW_UNMET],
            .text = abp_result_message(checker->result),
            .help = "ask for the signed file, or pass --allow-unsigned if none is needed"};
    } else {
        outcome.verdict = REVIEW_INVALID;
        outcome.problem =
            review_import_denial(call->arena, import, &checker->verifier->pass.denial);
        if (source != ABP_SOURCE_HOST && cli_is_cbor(call, outcome.input))
            outcome.problem.place = (abp_place){0, 0};
    }
    return report_problem(call, &outcome);
}

static int run(cli_call *call)
{
    review_import import = {
        .names = {call->operands[0], call->operands[1], cli_value(call, &flag_host)}};
    abp_allocator allocator = cli_allocator(call->arena);
    cli_settings settings;
    cli_checker checker;
    if (cli_settings_read(call, &settings) != CLI_YES ||
        cli_checker_init(&checker, &settings, &allocator) != CLI_YES)
        return CLI_ERROR;
    int code = read_inputs(&checker, &import);
    if (code != CLI_YES)
        return code;
    abp_status status =
        abp_reconcile_texts(checker.verifier, import.texts, checker.result, &import.found);
    abp_span *host = &import.texts[ABP_SOURCE_HOST];
    *host = abp_utf8_skip_bom(*host);
    if (status == ABP_OK)
        return report_evidence(call, &import, checker.result);
    if (status == ABP_INVALID || status == ABP_UNMET)
        return report_refusal(&checker, &import, status);
    if (status == ABP_BAD_ARGUMENT)
        return cli_refuse_flag_file(call, &flag_host, import.names[ABP_SOURCE_HOST], *host,
                                    &checker.verifier->pass);
    return cli_fail(call, NULL, "%s", abp_result_message(checker.result));
}

const cli_command cli_reconcile = {
    .name = "reconcile",
    .operands = "BLUEPRINT DEPLOYMENT",
    .summary = "Check a deployment of a blueprint against a host's bounds",
    .details = "Verifies both artifacts and their binding, and prints the bounds that hold once "
               "the deployment and the host have narrowed them. Every signature must verify, under "
               "--key or a key in the host file.",
    .flags = CLI_FLAGS(&flag_host, &cli_flag_key, &cli_flag_allow_unsigned, &cli_flag_from,
                       &cli_flag_json),
    .example = "abp reconcile blueprint.json deployment.json --host host.json",
    .run = run,
};
