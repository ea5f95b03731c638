#include "formats/source/draft.h"

#include "artifact/source.h"
#include "author/starter.h"
#include "formats/source/members.h"
#include "json/canonical.h"
#include "json/edit.h"
#include "json/write.h"

const abp_json *source_start_draft(abp_arena *arena, const source *from, const abp_json *starter)
{
    return abp_starter_with(arena, starter, source_members(arena, from));
}

typedef struct join {
    source_job *job;
    const char *path;
    const source_list *list;
} join;

static void note(const join *j, const abp_json *entry, const char *what)
{
    source_note(j->job, j->path, "the %s %s %s", j->list->noun,
                source_quote(j->job->arena, source_entry_name(j->list, entry)), what);
}

static void note_dropped(const join *j, const abp_json *entry, const char *what)
{
    note(j, entry, what);
    j->job->has_dropped = true;
}

static void put_joined(abp_buffer *out, const join *j, const abp_json *own, const abp_json *derived)
{
    if (!source_entries_agree(out->arena, j->list, own, derived))
        note_dropped(j, own,
                     "differs from the source's, so it takes its schema and `required` from there");
    abp_put_open(out, '{');
    ABP_JSON_EACH (member, own)
        if (abp_span_find(abp_json_name(member), j->list->decided) < 0)
            abp_put_value(abp_put_name_span(out, abp_json_name(member)), member);
    for (const char *const *name = j->list->decided; *name; name++)
        abp_put_value(abp_put_name(out, *name), abp_json_get(derived, *name));
    abp_put_close(out, '}');
}

/* The draft's entries come first and in its order, so that a fault is told at its own place. */
static abp_span join_lists(const join *j, const abp_json *own, const abp_json *derived)
{
    abp_buffer out = {.arena = j->job->arena};
    abp_put_open(&out, '[');
    ABP_JSON_EACH (entry, own) {
        const abp_json *partner = source_entry_like(j->list, derived, entry);
        if (partner)
            put_joined(&out, j, entry, partner);
        else if (source_entry_name(j->list, entry).data)
            note_dropped(j, entry, "is not the source's, so it is left out");
        else
            abp_put_value(&out, entry);
    }
    ABP_JSON_EACH (entry, derived) {
        if (source_entry_like(j->list, own, entry))
            continue;
        note(j, entry, "is not in the draft, so it is added with the most cautious values");
        abp_put_value(&out, entry);
    }
    abp_put_close(&out, ']');
    return abp_buffer_span(&out);
}

static const abp_json *set_within(abp_arena *arena, const abp_json *root, const abp_json *object,
                                  const char *name, abp_span json)
{
    return abp_json_is(object, ABP_JSON_OBJECT)
               ? abp_json_set(arena, root, object, abp_span_of(name), json)
               : root;
}

const abp_json *source_fill_draft(source_job *job, const source *from, const abp_json *draft,
                                  const char *path)
{
    abp_arena *arena = job->arena;
    const abp_json *derived = source_members(arena, from);
    if (!derived || !abp_json_is(draft, ABP_JSON_OBJECT))
        return derived ? draft : NULL;
    for (const source_list *list = source_lists; list->member; list++) {
        const abp_json *own = abp_json_get(draft, list->member);
        if (!own || own->type == ABP_JSON_ARRAY)
            draft = set_within(
                arena, draft, draft, list->member,
                join_lists(&(join){job, path, list}, own, abp_json_get(derived, list->member)));
    }
    draft = set_within(arena, draft, abp_json_get(draft, ABP_M_OUTPUT_CONTRACT), ABP_M_PORT,
                       abp_json_quote(arena, from->output.name));
    return set_within(arena, draft,
                      abp_json_get(abp_json_get(draft, ABP_M_EXTENSIONS), ABP_M_OPTIONAL),
                      ABP_SOURCE_NAMESPACE, abp_json_canonical(arena, from->seal));
}
