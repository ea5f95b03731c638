#include "author/annotations.h"
#include "cli/authoring/clock.h"
#include "cli/authoring/draft.h"
#include "cli/authoring/output.h"
#include "cli/commands/commands.h"
#include "cli/source/source.h"
#include "json/edit.h"
#include "json/write.h"

#include <inttypes.h>

static const cli_flag flag_strip = {.name = "--strip-annotations",
                                    .help = "remove title, description and such from schemas"};
static const cli_flag flag_previous = {
    .name = "--previous", .value = "OLD", .help = "number it after this release, and date it now"};
static const cli_flag flag_blueprint = {
    .name = "--blueprint", .value = "FILE", .help = "seal a deployment that binds this release"};

/* A step leaves a draft of the wrong shape alone: sealing will say what is wrong with it. */
static void set_member(cli_draft *draft, const abp_json *object, const char *name, abp_span json)
{
    if (abp_json_is(object, ABP_JSON_OBJECT))
        draft->root =
            abp_json_set(draft->call->arena, draft->root, object, abp_span_of(name), json);
}

static int open_blueprint(cli_settings settings, const char *path, review_outcome *blueprint)
{
    settings.kind = ABP_BLUEPRINT;
    return cli_open(&settings, path, blueprint);
}

static int strip_annotations(cli_draft *draft, const cli_settings *settings, const char *value)
{
    (void)settings, (void)value;
    abp_arena *arena = draft->call->arena;
    abp_annotations found = abp_annotations_find(arena, cli_sealed_kind(draft->kind), draft->root);
    abp_index names = abp_index_new(arena, found.count);
    for (size_t i = 0; i < found.count; i++)
        abp_index_add(&names, abp_json_name(found.members[i]), NULL);
    abp_index_sort(&names);
    abp_buffer text = {.arena = arena};
    for (size_t i = 0; i < names.count; i++) {
        if (i && abp_span_equal(names.entries[i - 1].key, names.entries[i].key))
            continue;
        abp_buffer_add_text(&text, i ? ", " : "left out of its schemas: ");
        abp_buffer_add_span(&text, names.entries[i].key);
    }
    if (found.count)
        cli_say(
            draft->call,
            &(cli_message){.input = draft->path, .label = "note", .text = abp_buffer_text(&text)});
    draft->root = abp_json_remove_all(arena, draft->root, found.members, found.count);
    return CLI_YES;
}

/* A draft that is already numbered further ahead keeps its number. */
static int follow_release(cli_draft *draft, const cli_settings *settings, const char *path)
{
    const cli_call *call = draft->call;
    const char *now = clock_timestamp(call->arena);
    review_outcome old;
    int code = now ? open_blueprint(*settings, path, &old) : cli_fail(call, NULL, CLOCK_FAULT);
    if (!now || code != CLI_YES)
        return code;
    const char *id = abp_result_blueprint_id(old.result);
    const abp_json *own_id = abp_json_get(draft->root, ABP_M_BLUEPRINT_ID);
    if (own_id && !abp_json_text_is(own_id, id))
        return cli_fail(call, path, "this is a release of %s, and the draft has another %s", id,
                        ABP_M_BLUEPRINT_ID);
    int64_t next = old.result->found.release_number + 1;
    if (abp_json_number(abp_json_get(draft->root, ABP_M_RELEASE_NUMBER)) < (double)next)
        set_member(draft, draft->root, ABP_M_RELEASE_NUMBER,
                   abp_span_of(abp_format(call->arena, "%" PRId64, next)));
    set_member(draft, abp_json_get(draft->root, ABP_M_PRODUCER), ABP_M_CREATED_AT,
               abp_json_quote(call->arena, abp_span_of(now)));
    return CLI_YES;
}

static int bind_release(cli_draft *draft, const cli_settings *settings, const char *path)
{
    review_outcome blueprint;
    int code = open_blueprint(*settings, path, &blueprint);
    if (code != CLI_YES)
        return code;
    const struct abp_findings *found = &blueprint.result->found;
    abp_buffer release = {.arena = draft->call->arena};
    abp_put_open(&release, '{');
    abp_put_text(abp_put_name(&release, ABP_M_BLUEPRINT_ID), found->blueprint_id);
    abp_put_integer(abp_put_name(&release, ABP_M_RELEASE_NUMBER), found->release_number);
    abp_put_text(abp_put_name(&release, ABP_M_CONTENT_DIGEST), found->digest.text);
    abp_put_close(&release, '}');
    set_member(draft, draft->root, ABP_M_BLUEPRINT_RELEASE, abp_buffer_span(&release));
    return CLI_YES;
}

/* What each flag does to the draft before it is sealed, and the kind that it needs. */
static const struct {
    const cli_flag *flag;
    abp_kind kind;
    int (*run)(cli_draft *draft, const cli_settings *settings, const char *value);
} steps[] = {
    {&flag_strip, ABP_BLUEPRINT, strip_annotations},
    {&cli_flag_source, ABP_BLUEPRINT, cli_source_fill},
    {&flag_previous, ABP_BLUEPRINT, follow_release},
    {&flag_blueprint, ABP_DEPLOYMENT, bind_release},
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
    return cli_emit_value(call, sealed.document.root,
                          cli_names_cbor(cli_value(call, &cli_flag_output), draft.is_cbor));
}

const cli_command cli_seal = {
    .name = "seal",
    .operands = "DRAFT",
    .summary = "Turn a draft into canonical bytes with their digest",
    .details = "It writes only what verifies, and otherwise lists the draft's faults. Signatures "
               "stay if the digest is unchanged, and are dropped if it is not.",
    .flags =
        CLI_FLAGS(&flag_strip, &flag_previous, &flag_blueprint, &cli_flag_source, CLI_SOURCE_FLAGS,
                  &cli_flag_sealed_kind, &cli_flag_host, &cli_flag_from, &cli_flag_output),
    .example = "abp seal draft.json --previous v1.json -o v2.json\n"
               "abp seal draft.json --source triage.yaml -o triage.json",
    .run = run,
};
