#include "cli/check/receipt.h"

#include "abp/federation.h"
#include "cli/review/receipt.h"
#include "cli/settings/file.h"
#include "federation/carrier.h"
#include "federation/receipt.h"
#include "files/read.h"
#include "verify/envelope.h"
#include "json/canonical.h"
#include "json/edit.h"

const cli_flag cli_flag_context = {.name = "--context",
                                   .value = "FILE",
                                   .is_input = true,
                                   .help = "keys, pins and earlier receipts, as JSON"};
const cli_flag cli_flag_issuer = {
    .name = "--" ABP_M_ISSUER, .value = "ID", .help = "who must have issued the receipt"};
const cli_flag cli_flag_subject = {
    .name = "--" ABP_M_SUBJECT, .value = "ID", .help = "whom it must be about"};
const cli_flag cli_flag_audience = {
    .name = "--" ABP_M_AUDIENCE, .value = "ID", .help = "whom it must be addressed to"};

/* The words of these two stand in the order of abp_transport. */
const cli_flag cli_flag_carrier = {
    .name = "--carrier", .value = "a2a|mcp", .help = "the input is a Task of this transport"};
const cli_flag cli_flag_to_carrier = {
    .name = "--to", .value = "a2a|mcp|envelope", .help = "only convert the input, in any state"};
enum { TO_ENVELOPE = ABP_MCP + 1 };

/* ---- The receiving context ---- */

/* The file, with the flags laid over it. ABP_NO_SPAN after a message. */
static abp_span read_context(const cli_call *call)
{
    const char *path = cli_value(call, &cli_flag_context);
    abp_pass pass;
    abp_document file;
    abp_pass_init(&pass, call->arena);
    if (path ? cli_read_json(call, path, &file) != CLI_YES
             : !abp_json_parse(&pass, abp_span_of("{}"), &abp_protocol_limits, &file))
        return ABP_NO_SPAN;
    if (!abp_context_check(&pass, file.root)) {
        cli_refuse_file(call, path, file.text, &pass);
        return ABP_NO_SPAN;
    }
    const abp_json *context = file.root;
    if (abp_context_member(context, ABP_M_ISSUER_KEY_SETS) && cli_has(call, &cli_flag_key))
        cli_warn(call, path,
                 "issuer_key_sets takes the place of all other keys, so --key is unused");
    for (const cli_flag *const *flag = CLI_FLAGS(CLI_PIN_FLAGS); *flag; flag++) {
        const char *value = cli_value(call, *flag);
        if (value && !abp_rule_admits(ABP_RULE_IDENTIFIER, abp_span_of(value))) {
            cli_misuse(call, "%s takes an identifier: lower-case letters, digits, . _ and -",
                       (*flag)->name);
            return ABP_NO_SPAN;
        }
        if (value)
            context = abp_json_set(call->arena, context, context, abp_span_of((*flag)->name + 2),
                                   abp_json_quote(call->arena, abp_span_of(value)));
    }
    return context ? abp_json_canonical(call->arena, context) : ABP_NO_SPAN;
}

/* ---- Reading and judging ---- */

/* `outcome->json` is the text that `status` is about. */
static void judge(const cli_checker *checker, abp_status status, review_role role,
                  review_outcome *outcome)
{
    outcome->verifier = checker->verifier;
    outcome->result = checker->result;
    if (status == ABP_OK) {
        outcome->verdict = REVIEW_VALID;
    } else if (status == ABP_INVALID) {
        review_text source = {outcome->input, outcome->json, role, ABP_ENVELOPE, 0};
        outcome->verdict = REVIEW_INVALID;
        outcome->problem =
            review_denial(checker->settings->call->arena, &source, &checker->verifier->pass.denial);
    } else {
        outcome->verdict = status == ABP_UNMET ? REVIEW_UNMET : REVIEW_ERROR;
        outcome->problem = (cli_message){
            .input = outcome->input,
            .label = review_verdict_names[outcome->verdict],
            .text = abp_result_message(checker->result),
            .help =
                status == ABP_BAD_ARGUMENT ? "give it with --key, or in the --context file" : NULL};
    }
}

/* Leaves the rebuilt envelope in `outcome->json`. */
static void unpack_task(const cli_checker *decoder, review_outcome *outcome)
{
    const cli_call *call = decoder->settings->call;
    int error = file_read(call->arena, outcome->input, ABP_MAX_TASK_SIZE, &outcome->json);
    if (error) {
        outcome->verdict = REVIEW_ERROR;
        outcome->problem = cli_unreadable(call->arena, outcome->input, error);
        return;
    }
    abp_status status = abp_envelope_from_task(
        decoder->verifier, (abp_transport)cli_choice(call, &cli_flag_carrier), outcome->json.data,
        outcome->json.size, decoder->result);
    const char *envelope = abp_result_envelope(decoder->result);
    if (envelope)
        outcome->json = abp_span_of(envelope);
    judge(decoder, status, envelope ? REVIEW_WIRE : REVIEW_SETTING, outcome);
}

static abp_status check_envelope(const cli_checker *checker, abp_span envelope, abp_span context)
{
    const cli_call *call = checker->settings->call;
    if (!cli_has(call, &cli_flag_to_carrier))
        return abp_verify_receipt(checker->verifier, envelope.data, envelope.size, context.data,
                                  context.size, checker->result);
    int target = cli_choice(call, &cli_flag_to_carrier);
    return target == TO_ENVELOPE
               ? abp_verify(checker->verifier, ABP_ENVELOPE, envelope.data, envelope.size,
                            checker->result)
               : abp_envelope_to_task(checker->verifier, (abp_transport)target, envelope.data,
                                      envelope.size, checker->result);
}

/* The envelope is first read without keys, since the context may bring others. */
bool cli_check_receipt(const cli_settings *settings, review_outcome *outcome)
{
    const cli_call *call = settings->call;
    const char *path = call->operands[0];
    abp_span context = read_context(call);
    cli_settings keyless = {.call = call, .kind = ABP_ENVELOPE};
    cli_checker decoder;
    cli_checker checker;
    if (!context.data || cli_checker_init(&checker, settings, call->arena) != CLI_YES ||
        cli_checker_init(&decoder, &keyless, call->arena) != CLI_YES)
        return false;
    *outcome = (review_outcome){.input = path, .kind = ABP_ENVELOPE};
    if (!cli_has(call, &cli_flag_carrier))
        *outcome = cli_check(&decoder, call->arena, (cli_input){.name = path});
    else
        unpack_task(&decoder, outcome);
    if (outcome->verdict == REVIEW_VALID)
        judge(&checker, check_envelope(&checker, outcome->json, context), REVIEW_WIRE, outcome);
    bool is_rebuilt = abp_result_envelope(decoder.result) != NULL;
    if (outcome->verdict == REVIEW_INVALID)
        review_advise_receiver(call->arena, cli_has(call, &cli_flag_carrier) && !is_rebuilt,
                               outcome);
    if (is_rebuilt || cli_is_cbor(call, path))
        outcome->problem.place = (abp_place){0, 0}; /* the text judged is not the file's */
    return true;
}
