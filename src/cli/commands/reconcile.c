#include "abp/reconcile.h"
#include "cli/check/import.h"
#include "cli/commands/commands.h"
#include "json/write.h"

static int report_problem(const cli_call *call, const review_outcome *outcome)
{
    if (!cli_wants_json(call))
        cli_say(call, &outcome->problem);
    return cli_report_failure(call, outcome);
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
    abp_put_text(abp_put_name(&out, "lifecycle_state"), abp_result_lifecycle_state(result));
    abp_put_close(&out, '}');
    return cli_print_json(call, abp_buffer_span(&out));
}

static int run(cli_call *call)
{
    review_import import = {
        .names = {call->operands[0], call->operands[1], cli_value(call, &cli_flag_import_host)}};
    cli_settings settings;
    review_outcome outcome;
    if (cli_settings_read(call, &settings) != CLI_YES ||
        !cli_check_import(&settings, &import, &outcome))
        return CLI_ERROR;
    return outcome.verdict == REVIEW_VALID ? report_evidence(call, &import, outcome.result)
                                           : report_problem(call, &outcome);
}

const cli_command cli_reconcile = {
    .name = "reconcile",
    .operands = "BLUEPRINT DEPLOYMENT",
    .summary = "Check a deployment of a blueprint against a host's bounds",
    .details = "Verifies both artifacts and their binding, and prints the bounds that hold once "
               "the deployment and the host have narrowed them. Every signature must verify, under "
               "--key or a key in the host file, and with either the blueprint must be signed.",
    .flags = CLI_FLAGS(&cli_flag_import_host, &cli_flag_key, &cli_flag_allow_unsigned,
                       &cli_flag_now, &cli_flag_from, &cli_flag_json),
    .example = "abp reconcile blueprint.json deployment.json --host host.json",
    .run = run,
};
