/* What may be done to a draft between opening and sealing it. */
#include "author/draft.h"
#include "author/schemas.h"
#include "author/starter.h"
#include "json/edit.h"

/* A step works in the draft's arena, on a root of its own. That is NULL once memory has run out. */
typedef struct step {
    abp_pass pass;
    const abp_json *root;
} step;

static void begin(step *s, abp_draft *draft, abp_result *result)
{
    abp_result_clear(result);
    abp_pass_init(&s->pass, &draft->arena);
    s->root = draft->root;
}

static abp_status end(step *s, abp_draft *draft, abp_status status, abp_result *result)
{
    status = abp_result_finish(result, status, &s->pass);
    draft->root = status == ABP_OK ? s->root : draft->root;
    draft->arena.exhausted = false;
    return status;
}

/* A draft of the wrong shape is left alone: sealing will say what is wrong with it. */
static void set_member(step *s, const abp_json *object, const char *name, abp_span json)
{
    if (abp_json_is(object, ABP_JSON_OBJECT))
        s->root = abp_json_set(s->pass.arena, s->root, object, abp_span_of(name), json);
}

static const char *list_names(abp_arena *arena, abp_nodes found)
{
    abp_index names = abp_index_new(arena, found.count);
    for (size_t i = 0; i < found.count; i++)
        abp_index_add(&names, abp_json_name(found.at[i]), NULL);
    abp_index_sort(&names);
    abp_buffer text = {.arena = arena};
    for (size_t i = 0; i < names.count; i++) {
        if (i && abp_span_equal(names.entries[i - 1].key, names.entries[i].key))
            continue;
        abp_buffer_add_text(&text, i ? ", " : "left out of its schemas: ");
        abp_buffer_add_span(&text, names.entries[i].key);
    }
    return abp_buffer_text(&text);
}

abp_status abp_draft_strip_annotations(abp_draft *draft, abp_result *result)
{
    if (!draft || !result)
        return abp_result_refuse(result, "there is no draft");
    step s;
    begin(&s, draft, result);
    abp_nodes found =
        abp_annotations_find(s.pass.arena, abp_sealed_kind_of(draft->source.kind), s.root);
    if (found.count)
        abp_result_add(result,
                       &(abp_finding){ABP_NOTE, .message = list_names(s.pass.arena, found)});
    s.root = abp_json_remove_all(s.pass.arena, s.root, found.at, found.count);
    abp_status status = end(&s, draft, ABP_OK, result);
    draft->has_lost |= status == ABP_OK && found.count;
    return status;
}

static abp_status follow(step *s, const abp_draft *draft, const abp_evidence *previous,
                         const char *created_at, abp_result *result)
{
    abp_arena *arena = s->pass.arena;
    const abp_json *own_id = abp_json_get(s->root, ABP_M_BLUEPRINT_ID);
    if (own_id && !abp_json_text_is(own_id, previous->blueprint_id)) {
        const char *message = abp_format(
            arena, "this is a release of %s, and the draft has another " ABP_M_BLUEPRINT_ID,
            previous->blueprint_id);
        return abp_add_error(&s->pass, "the previous release is of another blueprint",
                             (abp_finding){.input = "previous", .message = message}, result);
    }
    if (previous->has_source && !draft->has_source)
        return abp_refuse_sourceless(result, &s->pass, "previous",
                                     "this release was sealed from a source",
                                     "to part from the source, number the draft by hand");
    long long next = previous->release_number + 1;
    if (abp_json_number(abp_json_get(s->root, ABP_M_RELEASE_NUMBER)) < (double)next)
        set_member(s, s->root, ABP_M_RELEASE_NUMBER, abp_span_of(abp_format(arena, "%lld", next)));
    set_member(s, abp_json_get(s->root, ABP_M_PRODUCER), ABP_M_CREATED_AT,
               abp_json_quote(arena, abp_span_of(created_at)));
    return ABP_OK;
}

abp_status abp_draft_follow(abp_draft *draft, const abp_artifact *previous, const char *created_at,
                            abp_result *result)
{
    if (!draft || !result || draft->source.kind != ABP_BLUEPRINT ||
        !abp_is_open_blueprint(previous))
        return abp_result_refuse(result,
                                 "following takes a blueprint's draft and an open blueprint");
    if (abp_created_at_fault(created_at))
        return abp_result_refuse(result, abp_created_at_fault(created_at));
    step s;
    begin(&s, draft, result);
    return end(&s, draft, follow(&s, draft, &previous->evidence, created_at, result), result);
}

abp_status abp_draft_bind(abp_draft *draft, const abp_artifact *blueprint, abp_result *result)
{
    if (!draft || !result || draft->source.kind != ABP_DEPLOYMENT ||
        !abp_is_open_blueprint(blueprint))
        return abp_result_refuse(result,
                                 "binding takes a deployment's draft and an open blueprint");
    step s;
    begin(&s, draft, result);
    abp_buffer release = {.arena = s.pass.arena};
    abp_put_release(&release, &blueprint->evidence);
    set_member(&s, s.root, ABP_M_BLUEPRINT_RELEASE, abp_buffer_span(&release));
    return end(&s, draft, ABP_OK, result);
}
