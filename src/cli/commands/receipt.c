#include "abp/federation.h"
#include "cli/commands/commands.h"
#include "cli/output/emit.h"

static const cli_flag flag_context = {.name = "--context",
                                      .value = "FILE",
                                      .is_input = true,
                                      .help = "keys, expected parties and earlier receipts"};
static const cli_flag flag_issuer = {
    .name = "--issuer", .value = "ID", .help = "who must have issued the receipt"};
static const cli_flag flag_subject = {
    .name = "--subject", .value = "ID", .help = "whom it must be about"};
static const cli_flag flag_audience = {
    .name = "--audience", .value = "ID", .help = "whom it must be addressed to"};

/* Each is named for the party that it sets. */
#define PARTY_FLAGS &flag_issuer, &flag_subject, &flag_audience

/* The words of these two stand in the order of abp_transport. */
static const cli_flag flag_carrier = {
    .name = "--carrier", .value = "a2a|mcp", .help = "the input is a Task of this transport"};
static const cli_flag flag_to = {
    .name = "--to", .value = "a2a|mcp|envelope", .help = "only convert the input, in any state"};
enum { TO_ENVELOPE = ABP_MCP + 1 };

static int check_usage(const cli_call *call)
{
    if (cli_has(call, &flag_carrier) && cli_encoding(call, call->operands[0]) == ABP_IN_CBOR)
        return cli_misuse(call, "a Task is JSON, so --carrier cannot read CBOR");
    if (!cli_has(call, &flag_to))
        return cli_has(call, &cli_flag_output) ? cli_misuse(call, "-o goes only with --to")
                                               : CLI_YES;
    for (const cli_flag *const *flag = CLI_FLAGS(&flag_context, PARTY_FLAGS, &cli_flag_json); *flag;
         flag++)
        if (cli_has(call, *flag))
            return cli_misuse(call, "--to only converts, so it cannot go with %s", (*flag)->name);
    return CLI_YES;
}

static bool read_expectations(const cli_client *client, abp_span *context)
{
    for (const cli_flag *const *flag = CLI_FLAGS(PARTY_FLAGS); *flag; flag++) {
        const char *id = cli_value(client->call, *flag);
        if (id && !cli_is_set(client, *flag,
                              abp_verifier_expect_party(client->verifier, (*flag)->name + 2, id)))
            return false;
    }
    const char *path = cli_value(client->call, &flag_context);
    return !path || cli_read(client->call, path, context) == CLI_YES;
}

static int convert(const cli_client *client, const cli_input *input)
{
    int target = cli_choice(client->call, &flag_to);
    abp_span bytes = input->bytes;
    abp_artifact *envelope = NULL;
    if (target == TO_ENVELOPE)
        abp_artifact_open(client->verifier, ABP_ENVELOPE, bytes.data, bytes.size, client->result,
                          &envelope);
    else
        abp_envelope_to_task(client->verifier, (abp_transport)target, bytes.data, bytes.size,
                             client->result);
    int code = cli_conclude(client, input->name);
    if (code != CLI_YES)
        return code;
    return cli_emit(client->call, envelope ? cli_bytes_of(envelope)
                                           : abp_span_of(abp_result_task(client->result)));
}

static int run(cli_call *call)
{
    bool is_task = cli_has(call, &flag_carrier);
    cli_client client;
    cli_input input = {.name = call->operands[0], .limit = is_task ? ABP_MAX_TASK_SIZE : 0};
    abp_span context = ABP_NO_SPAN;
    if (check_usage(call) != CLI_YES || cli_client_start(call, &client) != CLI_YES ||
        !read_expectations(&client, &context))
        return CLI_ERROR;
    if (!cli_fetch(&client, ABP_ENVELOPE, call->arena, &input))
        return cli_report(&client, input.name);
    if (is_task)
        abp_verifier_set_encoding(client.verifier, ABP_ENVELOPE,
                                  cli_choice(call, &flag_carrier) == ABP_MCP ? ABP_IN_MCP_TASK
                                                                             : ABP_IN_A2A_TASK);
    if (cli_has(call, &flag_to))
        return convert(&client, &input);
    abp_verify_receipt(client.verifier, input.bytes.data, input.bytes.size, context.data,
                       context.size, client.result);
    return cli_report(&client, input.name);
}

const cli_command cli_receipt = {
    .name = "receipt",
    .operands = "ENVELOPE",
    .summary = "Verify the signed receipt for a task that another host ran",
    .details = "Checks the envelope, its signature and its terminal commitment, and then whatever "
               "the flags and the context file expect of it. A Task is that of A2A 1.0 or of MCP. "
               "To one that --to mcp writes, add createdAt, lastUpdatedAt and ttl.",
    .flags = CLI_FLAGS(&cli_flag_key, PARTY_FLAGS, &flag_context, &flag_carrier, &cli_flag_from,
                       &cli_flag_json, &flag_to, CLI_OUTPUT_FLAGS),
    .example = "abp receipt receipt.json --key worker.jwk --audience desk.example",
    .run = run,
};
