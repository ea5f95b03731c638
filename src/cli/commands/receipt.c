#include "cli/check/receipt.h"
#include "abp/federation.h"
#include "cli/commands/commands.h"
#include "cli/output/emit.h"
#include "federation/receipt.h"
#include "json/write.h"

/* The report of `verify --json`, and in it the record to keep for prior_receipts. */
static void add_report(abp_buffer *out, const review_outcome *outcome)
{
    review_add_report(out, outcome);
    if (outcome->verdict != REVIEW_VALID || out->arena->exhausted)
        return;
    out->size -= strlen("}\n");
    abp_put_raw(abp_put_name(out, "receipt"), abp_span_of(abp_result_receipt(outcome->result)));
    abp_buffer_add_text(out, "}\n");
}

static void add_evidence(abp_buffer *out, const review_outcome *outcome)
{
    static const char *const shown[] = {ABP_M_TASK_IDENTITY, ABP_M_TERMINAL_STATE, ABP_M_ISSUER,
                                        ABP_M_SUBJECT, ABP_M_AUDIENCE};
    const abp_json *root = outcome->verifier->sealed.document.root;
    review_add_evidence(out, cli_has_colour(stdout), outcome);
    abp_buffer_add_text(out, "receipt:\n");
    for (size_t i = 0; i < ABP_COUNT(shown); i++)
        abp_buffer_printf(out, "  %-15s %s\n", shown[i],
                          cli_safe(out->arena, abp_json_text(abp_json_get(root, shown[i]))));
    abp_digest commitment = abp_terminal_commitment(root);
    abp_buffer_printf(out, "  %-15s %s\n", ABP_M_COMMITMENT, commitment.text);
}

static int tell(const cli_call *call, const review_outcome *outcome)
{
    int code = review_exit_code(outcome->verdict);
    abp_buffer out = {.arena = call->arena};
    if (cli_has(call, &cli_flag_json)) {
        add_report(&out, outcome);
        return cli_print(call, abp_buffer_span(&out)) == CLI_YES ? code : CLI_ERROR;
    }
    if (code != CLI_YES) {
        cli_say(call, &outcome->problem);
        return code;
    }
    const char *task = abp_result_task(outcome->result);
    if (cli_has(call, &cli_flag_to_carrier))
        return cli_emit(call, task ? abp_span_of(task) : outcome->json);
    add_evidence(&out, outcome);
    return cli_print(call, abp_buffer_span(&out));
}

static int check_usage(const cli_call *call)
{
    if (cli_has(call, &cli_flag_carrier) && cli_is_cbor(call, call->operands[0]))
        return cli_misuse(call, "a Task is JSON, so --carrier cannot read CBOR");
    if (!cli_has(call, &cli_flag_to_carrier))
        return cli_has(call, &cli_flag_output) ? cli_misuse(call, "-o goes only with --to")
                                               : CLI_YES;
    for (const cli_flag *const *flag = CLI_FLAGS(&cli_flag_context, CLI_PIN_FLAGS, &cli_flag_json);
         *flag; flag++)
        if (cli_has(call, *flag))
            return cli_misuse(call, "--to only converts, so it cannot go with %s", (*flag)->name);
    return CLI_YES;
}

static int run(cli_call *call)
{
    cli_settings settings;
    review_outcome outcome;
    if (check_usage(call) != CLI_YES || cli_settings_read(call, &settings) != CLI_YES)
        return CLI_ERROR;
    return cli_check_receipt(&settings, &outcome) ? tell(call, &outcome) : CLI_ERROR;
}

const cli_command cli_receipt = {
    .name = "receipt",
    .operands = "ENVELOPE",
    .summary = "Verify the signed receipt for a task that another host ran",
    .details = "Checks the envelope, its signature and its terminal commitment, and then whatever "
               "the flags and the context file expect of it. A Task is that of A2A 1.0 or of MCP. "
               "To one that --to mcp writes, add createdAt, lastUpdatedAt and ttl.",
    .flags = CLI_FLAGS(&cli_flag_key, CLI_PIN_FLAGS, &cli_flag_context, &cli_flag_carrier,
                       &cli_flag_from, &cli_flag_json, &cli_flag_to_carrier, CLI_OUTPUT_FLAGS),
    .example = "abp receipt receipt.json --key worker.jwk --audience desk.example",
    .run = run,
};
