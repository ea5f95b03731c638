#include "cli/authoring/clock.h"
#include "cli/commands/commands.h"
#include "cli/output/emit.h"
#include "cli/source/source.h"

static const cli_flag flag_strip = {.name = "--strip-annotations",
                                    .help = "remove title, description and such from schemas"};
static const cli_flag flag_fit = {.name = "--fit",
                                  .help = "rewrite any JSON Schema into the bounded dialect"};
static const cli_flag flag_previous = {.name = "--previous",
                                       .value = "OLD",
                                       .is_input = true,
                                       .help = "number it after this release, and date it now"};
static const cli_flag flag_blueprint = {.name = "--blueprint",
                                        .value = "FILE",
                                        .is_input = true,
                                        .help = "seal a deployment that binds this release"};

static int strip(const cli_client *client, abp_draft *draft, const char *value)
{
    (void)value;
    abp_draft_strip_annotations(draft, client->result);
    return cli_conclude(client, client->call->operands[0]);
}

static int follow(const cli_client *client, abp_draft *draft, const char *path)
{
    abp_artifact *previous;
    const char *now = cli_timestamp(client->call);
    int code = now ? cli_open_blueprint(*client, path, &previous) : CLI_ERROR;
    if (code != CLI_YES)
        return code;
    abp_draft_follow(draft, previous, now, client->result);
    return cli_conclude(client, path);
}

static int bind(const cli_client *client, abp_draft *draft, const char *path)
{
    abp_artifact *blueprint;
    int code = cli_open_blueprint(*client, path, &blueprint);
    if (code != CLI_YES)
        return code;
    abp_draft_bind(draft, blueprint, client->result);
    return cli_conclude(client, path);
}

/* What each flag does to the draft before it is sealed, and the kind that it needs. */
static const struct {
    const cli_flag *flag;
    abp_kind kind;
    int (*run)(const cli_client *client, abp_draft *draft, const char *value);
} steps[] = {
    {&flag_fit, ABP_BLUEPRINT, NULL}, /* as the draft is opened */
    {&flag_strip, ABP_BLUEPRINT, strip},     {&cli_flag_source, ABP_BLUEPRINT, cli_source_fill},
    {&flag_previous, ABP_BLUEPRINT, follow}, {&flag_blueprint, ABP_DEPLOYMENT, bind},
};

static int choose_kind(cli_client *client)
{
    const cli_call *call = client->call;
    if (cli_has(call, &flag_blueprint) && !cli_has(call, &cli_flag_sealed_kind))
        client->kind = ABP_DEPLOYMENT;
    for (size_t i = 0; i < ABP_COUNT(steps); i++)
        if (cli_has(call, steps[i].flag) && steps[i].kind != client->kind)
            return cli_misuse(call, "%s is only for sealing a %s", steps[i].flag->name,
                              steps[i].kind == ABP_BLUEPRINT ? "blueprint" : "deployment");
    return cli_source_check_flags(call, client->kind);
}

static int open_draft(const cli_client *client, cli_input *input, abp_draft **draft)
{
    bool is_read = cli_fetch(client, client->kind, client->call->arena, input);
    abp_span text = input->bytes;
    if (is_read && cli_has(client->call, &flag_fit))
        abp_draft_open_fitted(client->verifier, text.data, text.size, client->result, draft);
    else if (is_read)
        abp_draft_open(client->verifier, client->kind, text.data, text.size, client->result, draft);
    return cli_conclude(client, input->name);
}

static int run(cli_call *call)
{
    cli_client client;
    cli_input input = {.name = call->operands[0], .limit = ABP_MAX_DRAFT_SIZE};
    abp_draft *draft = NULL;
    abp_artifact *sealed;
    if (cli_client_start(call, &client) != CLI_YES || choose_kind(&client) != CLI_YES)
        return CLI_ERROR;
    int code = open_draft(&client, &input, &draft);
    for (size_t i = 0; i < ABP_COUNT(steps) && code == CLI_YES; i++)
        if (steps[i].run && cli_has(call, steps[i].flag))
            code = steps[i].run(&client, draft, cli_value(call, steps[i].flag));
    if (code != CLI_YES)
        return code;
    abp_draft_seal(client.verifier, draft, client.result, &sealed);
    code = cli_conclude(&client, input.name);
    return code == CLI_YES ? cli_emit_artifact(&client, sealed, abp_draft_is_whole(draft)) : code;
}

const cli_command cli_seal = {
    .name = "seal",
    .operands = "DRAFT",
    .summary = "Turn a draft into canonical bytes with their digest",
    .details = "It writes only what verifies, and otherwise lists the draft's faults. Signatures "
               "stay if the digest is unchanged, and are dropped if it is not.",
    .flags = CLI_FLAGS(&flag_fit, &flag_strip, &flag_previous, &flag_blueprint, &cli_flag_source,
                       CLI_SOURCE_FLAGS, &cli_flag_sealed_kind, &cli_flag_host,
                       &cli_flag_allow_unsigned, &cli_flag_from, CLI_OUTPUT_FLAGS),
    .example = "abp seal draft.json --previous v1.json -o v2.json\n"
               "abp seal draft.json --source triage.yaml -o triage.json",
    .run = run,
};
