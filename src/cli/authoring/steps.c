#include "cli/authoring/steps.h"

#include "artifact/extensions.h"
#include "author/annotations.h"
#include "cli/authoring/clock.h"
#include "cli/check/artifact.h"
#include "json/edit.h"
#include "json/write.h"

#include <inttypes.h>

/* A step leaves a draft of the wrong shape alone: sealing will say what is wrong with it. */
static void set_member(cli_draft *draft, const abp_json *object, const char *name, abp_span json)
{
    if (abp_json_is(object, ABP_JSON_OBJECT))
        draft->root =
            abp_json_set(draft->call->arena, draft->root, object, abp_span_of(name), json);
}

/* --from is about the draft, so it yields to a name that gives this file's form. */
static int open_blueprint(cli_settings settings, const char *path, review_outcome *blueprint)
{
    cli_call flagless = *settings.call;
    flagless.option_count = 0;
    if (cli_has_suffix(path, ".json") || cli_has_suffix(path, ".cbor"))
        settings.call = &flagless;
    settings.kind = ABP_BLUEPRINT;
    return cli_open(&settings, path, blueprint);
}

int cli_strip_annotations(cli_draft *draft, const cli_settings *settings, const char *value)
{
    (void)settings, (void)value;
    abp_arena *arena = draft->call->arena;
    abp_annotations found =
        abp_annotations_find(arena, abp_sealed_kind_of(draft->kind), draft->root);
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
    draft->has_lost |= found.count > 0;
    draft->root = abp_json_remove_all(arena, draft->root, found.members, found.count);
    return CLI_YES;
}

int cli_follow_release(cli_draft *draft, const cli_settings *settings, const char *path)
{
    const cli_call *call = draft->call;
    const char *now = cli_timestamp(call);
    if (!now)
        return CLI_ERROR;
    review_outcome old;
    int code = open_blueprint(*settings, path, &old);
    if (code != CLI_YES)
        return code;
    const char *id = abp_result_blueprint_id(old.result);
    const abp_json *own_id = abp_json_get(draft->root, ABP_M_BLUEPRINT_ID);
    if (own_id && !abp_json_text_is(own_id, id))
        return cli_fail(call, path, "this is a release of %s, and the draft has another %s", id,
                        ABP_M_BLUEPRINT_ID);
    if (abp_source_seal(old.verifier->sealed.document.root) && !draft->has_source)
        return cli_refuse_sourceless(call, path, "this release was sealed from a source",
                                     "to part from the source, number the draft by hand");
    int64_t next = old.result->found.release_number + 1;
    if (abp_json_number(abp_json_get(draft->root, ABP_M_RELEASE_NUMBER)) < (double)next)
        set_member(draft, draft->root, ABP_M_RELEASE_NUMBER,
                   abp_span_of(abp_format(call->arena, "%" PRId64, next)));
    set_member(draft, abp_json_get(draft->root, ABP_M_PRODUCER), ABP_M_CREATED_AT,
               abp_json_quote(call->arena, abp_span_of(now)));
    return CLI_YES;
}

int cli_bind_release(cli_draft *draft, const cli_settings *settings, const char *path)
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
