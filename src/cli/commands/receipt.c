#include "federation/receipt.h"
#include "abp/federation.h"
#include "cli/commands/commands.h"
#include "cli/review/receipt.h"
#include "cli/settings/check.h"
#include "cli/settings/file.h"
#include "files/read.h"
#include "json/canonical.h"
#include "json/edit.h"
#include "json/write.h"

static const cli_flag flag_context = {
    .name = "--context", .value = "FILE", .help = "keys, pins and earlier receipts, as JSON"};
static const cli_flag flag_issuer = {
    .name = "--" ABP_M_ISSUER, .value = "ID", .help = "who must have issued the receipt"};
static const cli_flag flag_subject = {
    .name = "--" ABP_M_SUBJECT, .value = "ID", .help = "whom it must be about"};
static const cli_flag flag_audience = {
    .name = "--" ABP_M_AUDIENCE, .value = "ID", .help = "whom it must be addressed to"};

#define PIN_FLAGS &flag_issuer, &flag_subject, &flag_audience

/* The words of these two stand in the order of abp_transport. */
static const cli_flag flag_carrier = {
    .name = "--carrier", .value = "a2a|mcp", .help = "the input is a Task of this transport"};
static const cli_flag flag_to = {
    .name = "--to", .value = "a2a|mcp|envelope", .help = "only convert the input, in any state"};
enum { TO_ENVELOPE = ABP_MCP + 1 };

/* ---- The receiving context ---- */

/* The file, with the flags laid over it. ABP_NO_SPAN after a message. */
static abp_span read_context(const cli_call *call)
{
    const char *path = cli_value(call, &flag_context);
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
    for (const cli_flag *const *flag = CLI_FLAGS(PIN_FLAGS); *flag; flag++) {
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
        review_text source = {outcome->input, outcome->json, role, ABP_ENVELOPE};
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
    size_t limit = decoder->verifier->limits.most[ABP_LIMIT_BYTES];
    int error = file_read(call->arena, outcome->input, limit, &outcome->json);
    if (error) {
        outcome->verdict = REVIEW_ERROR;
        outcome->problem = cli_unreadable(call->arena, outcome->input, error);
        return;
    }
    if (outcome->json.size <= limit) /* else it was cut short, and must stay too large */
        outcome->json = abp_utf8_skip_bom(outcome->json);
    abp_status status =
        abp_envelope_from_task(decoder->verifier, (abp_transport)cli_choice(call, &flag_carrier),
                               outcome->json.data, outcome->json.size, decoder->result);
    const char *envelope = abp_result_envelope(decoder->result);
    if (envelope)
        outcome->json = abp_span_of(envelope);
    judge(decoder, status, envelope ? REVIEW_WIRE : REVIEW_SETTING, outcome);
}

static abp_status check_envelope(const cli_checker *checker, abp_span envelope, abp_span context)
{
    const cli_call *call = checker->settings->call;
    if (!cli_has(call, &flag_to))
        return abp_verify_receipt(checker->verifier, envelope.data, envelope.size, context.data,
                                  context.size, checker->result);
    int target = cli_choice(call, &flag_to);
    return target == TO_ENVELOPE
               ? abp_verify(checker->verifier, ABP_ENVELOPE, envelope.data, envelope.size,
                            checker->result)
               : abp_envelope_to_task(checker->verifier, (abp_transport)target, envelope.data,
                                      envelope.size, checker->result);
}

/* The envelope is first read without keys, since the context may bring others. */
static bool examine(const cli_settings *settings, abp_span context, review_outcome *outcome)
{
    const cli_call *call = settings->call;
    const char *path = call->operands[0];
    abp_allocator allocator = cli_allocator(call->arena);
    cli_settings keyless = {.call = call, .kind = ABP_ENVELOPE};
    cli_checker decoder;
    cli_checker checker;
    if (cli_checker_init(&checker, settings, &allocator) != CLI_YES ||
        cli_checker_init(&decoder, &keyless, &allocator) != CLI_YES)
        return false;
    *outcome = (review_outcome){.input = path, .kind = ABP_ENVELOPE};
    if (!cli_has(call, &flag_carrier))
        *outcome = cli_check(&decoder, call->arena, (cli_input){.name = path});
    else
        unpack_task(&decoder, outcome);
    if (outcome->verdict == REVIEW_VALID)
        judge(&checker, check_envelope(&checker, outcome->json, context), REVIEW_WIRE, outcome);
    bool is_rebuilt = abp_result_envelope(decoder.result) != NULL;
    if (outcome->verdict == REVIEW_INVALID)
        review_advise_receiver(call->arena, cli_has(call, &flag_carrier) && !is_rebuilt, outcome);
    if (is_rebuilt || cli_is_cbor(call, path))
        outcome->problem.place = (abp_place){0, 0}; /* the text judged is not the file's */
    return true;
}

/* ---- Printing ---- */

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
    if (cli_has(call, &flag_to))
        return cli_emit(call, task ? abp_span_of(task) : outcome->json);
    add_evidence(&out, outcome);
    return cli_print(call, abp_buffer_span(&out));
}

static int check_usage(const cli_call *call)
{
    if (cli_has(call, &flag_carrier) && cli_is_cbor(call, call->operands[0]))
        return cli_misuse(call, "a Task is JSON, so --carrier cannot read CBOR");
    if (!cli_has(call, &flag_to))
        return cli_has(call, &cli_flag_output) ? cli_misuse(call, "-o goes only with --to")
                                               : CLI_YES;
    for (const cli_flag *const *flag = CLI_FLAGS(&flag_context, PIN_FLAGS, &cli_flag_json); *flag;
         flag++)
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
    abp_span context = read_context(call);
    return context.data && examine(&settings, context, &outcome) ? tell(call, &outcome) : CLI_ERROR;
}

const cli_command cli_receipt = {
    .name = "receipt",
    .operands = "ENVELOPE",
    .summary = "Verify the signed receipt for a task that another host ran",
    .details = "Checks the envelope, its signature and its terminal commitment, and then whatever "
               "the flags and the context file expect of it.",
    .flags = CLI_FLAGS(&cli_flag_key, PIN_FLAGS, &flag_context, &flag_carrier, &cli_flag_from,
                       &cli_flag_json, &flag_to, &cli_flag_output),
    .example = "abp receipt receipt.json --key worker.jwk --audience desk.example",
    .run = run,
};
