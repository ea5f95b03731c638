#include "cli/authoring/clock.h"
#include "cli/commands/commands.h"
#include "cli/output/emit.h"
#include "cli/settings/tools.h"
#include "cli/source/source.h"

enum { BLUEPRINT = ABP_BLUEPRINT, DEPLOYMENT = ABP_DEPLOYMENT, HOST };

static const cli_flag flag_kind = {
    .name = "--kind", .value = "blueprint|deployment|host", .help = "what to write (blueprint)"};
static const cli_flag flag_trust_hints = {.name = "--trust-hints",
                                          .help = "let a server's own hints lower the traits"};
static const cli_flag flag_blueprint = {.name = "--blueprint",
                                        .value = "FILE",
                                        .is_input = true,
                                        .help = "the release that a deployment or host is for"};

/* The kinds that each flag is for, and another flag that it then needs. */
static const struct {
    const cli_flag *flag;
    bool is_for[HOST + 1];
    const cli_flag *needs[HOST + 1];
} uses[] = {
    {&cli_flag_tools, {true, true}, {[DEPLOYMENT] = &flag_blueprint}},
    {&cli_flag_only, {true, true}, {&cli_flag_tools, &cli_flag_tools}},
    {&flag_trust_hints, {true}, {&cli_flag_tools}},
    {&flag_blueprint, {false, true, true}, {NULL}},
    {&cli_flag_host, {false, true, true}, {[DEPLOYMENT] = &flag_blueprint}},
    {&cli_flag_allow_unsigned, {false, true, true}, {NULL, &flag_blueprint, &flag_blueprint}},
};

static int check_flags(const cli_call *call, int kind)
{
    static const char *const names[] = {"a blueprint", "a deployment", "a host file"};
    for (size_t i = 0; i < ABP_COUNT(uses); i++) {
        const cli_flag *needed = uses[i].needs[kind];
        if (!cli_has(call, uses[i].flag))
            continue;
        if (!uses[i].is_for[kind])
            return cli_misuse(call, "%s is not for %s", uses[i].flag->name, names[kind]);
        if (needed && !cli_has(call, needed))
            return cli_misuse(call, "%s needs %s", uses[i].flag->name, needed->name);
    }
    if (cli_has(call, &cli_flag_tools) && cli_has(call, &cli_flag_source))
        return cli_misuse(call, "a source decides the tools, so --tools cannot go with --source");
    return cli_source_check_flags(call, kind == BLUEPRINT ? ABP_BLUEPRINT : ABP_DEPLOYMENT);
}

static int start(const cli_client *client, int kind, const char *now)
{
    const char *path = cli_value(client->call, &flag_blueprint);
    abp_artifact *blueprint = NULL;
    abp_tools *tools = NULL;
    int code = path ? cli_open_blueprint(*client, path, &blueprint) : CLI_YES;
    if (code != CLI_YES || cli_load_tools(client, &tools) != CLI_YES)
        return code == CLI_YES ? CLI_ERROR : code;
    if (kind == HOST)
        abp_starter_host(client->verifier, blueprint, client->result);
    else if (blueprint)
        abp_starter_deployment(blueprint, tools, now, client->result);
    else if (tools)
        abp_starter_from_tools(tools, cli_has(client->call, &flag_trust_hints), now,
                               client->result);
    else
        abp_starter((abp_kind)kind, now, client->result);
    return cli_conclude(client, path);
}

static int run(cli_call *call)
{
    bool binds = cli_has(call, &flag_blueprint) && !cli_has(call, &flag_kind);
    int kind = binds ? DEPLOYMENT : cli_choice(call, &flag_kind);
    const char *now = cli_timestamp(call);
    cli_client client;
    if (!now || check_flags(call, kind) != CLI_YES || cli_client_start(call, &client) != CLI_YES)
        return CLI_ERROR;
    int code = start(&client, kind, now);
    abp_span draft = cli_output(&client);
    if (code == CLI_YES && cli_has(call, &cli_flag_source))
        code = cli_source_start(call, &draft);
    return code == CLI_YES ? cli_emit(call, draft) : code;
}

const cli_command cli_init = {
    .name = "init",
    .summary = "Write a draft or a host file to start from",
    .details =
        "A draft is readable JSON that seals as it stands. Edit it, then run abp seal. Tools "
        "from --tools or --source get the most cautious traits. A draft from --source seals only "
        "with --source.",
    .flags = CLI_FLAGS(&cli_flag_tools, &cli_flag_only, &flag_trust_hints, &flag_kind,
                       &flag_blueprint, &cli_flag_host, &cli_flag_allow_unsigned, &cli_flag_source,
                       CLI_SOURCE_FLAGS, CLI_OUTPUT_FLAGS),
    .example = "abp init --tools mail=tools.json -o draft.json\n"
               "abp init --kind deployment --blueprint b.json --tools mail=tools.json\n"
               "abp init --source triage.yaml -o draft.json",
    .run = run,
};
