#include "cli/authoring/steps.h"
#include "cli/commands/commands.h"
#include "cli/output/emit.h"
#include "cli/source/source.h"

static const cli_flag flag_strip = {.name = "--strip-annotations",
                                    .help = "remove title, description and such from schemas"};
static const cli_flag flag_previous = {.name = "--previous",
                                       .value = "OLD",
                                       .is_input = true,
                                       .help = "number it after this release, and date it now"};
static const cli_flag flag_blueprint = {.name = "--blueprint",
                                        .value = "FILE",
                                        .is_input = true,
                                        .help = "seal a deployment that binds this release"};

/* What each flag does to the draft before it is sealed, and the kind that it needs. */
static const struct {
    const cli_flag *flag;
    abp_kind kind;
    cli_step *run;
} steps[] = {
    {&flag_strip, ABP_BLUEPRINT, cli_strip_annotations},
    {&cli_flag_source, ABP_BLUEPRINT, cli_source_fill},
    {&flag_previous, ABP_BLUEPRINT, cli_follow_release},
    {&flag_blueprint, ABP_DEPLOYMENT, cli_bind_release},
};

static int choose_kind(cli_draft *draft)
{
    const cli_call *call = draft->call;
    bool implied = cli_has(call, &flag_blueprint) && !cli_has(call, &cli_flag_sealed_kind);
    draft->kind = implied ? ABP_DEPLOYMENT : (abp_kind)cli_choice(call, &cli_flag_sealed_kind);
    for (size_t i = 0; i < ABP_COUNT(steps); i++)
        if (cli_has(call, steps[i].flag) && steps[i].kind != draft->kind)
            return cli_misuse(call, "%s is only for sealing a %s", steps[i].flag->name,
                              review_kind_name(steps[i].kind));
    return cli_source_check_flags(call, draft->kind);
}

static int run(cli_call *call)
{
    const char *path = call->operands[0];
    cli_draft draft = {.call = call, .path = path, .is_cbor = cli_is_cbor(call, path)};
    cli_settings settings;
    abp_sealed sealed;
    if (choose_kind(&draft) != CLI_YES || cli_settings_read(call, &settings) != CLI_YES)
        return CLI_ERROR;
    int code = cli_draft_read(&draft, &abp_protocol_limits);
    for (size_t i = 0; i < ABP_COUNT(steps) && code == CLI_YES && draft.root; i++)
        if (cli_has(call, steps[i].flag))
            code = steps[i].run(&draft, &settings, cli_value(call, steps[i].flag));
    if (code == CLI_YES)
        code = cli_draft_seal(&draft, &settings, &sealed);
    if (code != CLI_YES)
        return code;
    return cli_emit_value(&(cli_emitter){.call = call, .keeps_operand = !draft.has_lost},
                          sealed.document.root,
                          cli_names_cbor(cli_output_path(call), draft.is_cbor));
}

const cli_command cli_seal = {
    .name = "seal",
    .operands = "DRAFT",
    .summary = "Turn a draft into canonical bytes with their digest",
    .details = "It writes only what verifies, and otherwise lists the draft's faults. Signatures "
               "stay if the digest is unchanged, and are dropped if it is not.",
    .flags = CLI_FLAGS(&flag_strip, &flag_previous, &flag_blueprint, &cli_flag_source,
                       CLI_SOURCE_FLAGS, &cli_flag_sealed_kind, &cli_flag_host,
                       &cli_flag_allow_unsigned, &cli_flag_from, CLI_OUTPUT_FLAGS),
    .example = "abp seal draft.json --previous v1.json -o v2.json\n"
               "abp seal draft.json --source triage.yaml -o triage.json",
    .run = run,
};
