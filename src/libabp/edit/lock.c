/* Setting the ids of some releases to just those releases, in a lock. */
#include "demand/lock.h"
#include "edit/edit.h"
#include "report/codes.h"
#include "result/releases.h"
#include "json/canonical.h"

typedef struct lock_edit {
    abp_edit edit;
    abp_lock old;
    bool allows_rollback;
    bool is_refused;
    abp_buffer out;
    const char *last_id; /* that `out` has a release of */
} lock_edit;

/* ---- Whether it may be done ---- */

static void refuse(lock_edit *l, const abp_artifact *release, abp_finding finding)
{
    finding.input = release->name;
    abp_result_add(l->edit.result, &finding);
    l->is_refused = true;
}

static void refuse_rival(lock_edit *l, const abp_artifact *release, const abp_artifact *rival)
{
    abp_arena *arena = &l->edit.work;
    abp_finding finding = abp_shortfall(
        "release_conflict",
        abp_format(arena, "%s is release %lld of %s too, with other content",
                   rival->name ? abp_safe(arena, abp_span_of(rival->name)) : "another input",
                   (long long)rival->evidence.release_number, rival->evidence.blueprint_id));
    finding.help = "a number is used only once; ask for one of them as a new release";
    finding.remedy = NULL;
    refuse(l, release, finding);
}

static void refuse_fall(lock_edit *l, const abp_artifact *top, const abp_locked *locked)
{
    abp_finding finding = abp_shortfall(
        "rollback",
        abp_format(&l->edit.work, "the highest release of %s would fall from %lld to %lld",
                   top->evidence.blueprint_id, (long long)locked->highest,
                   (long long)top->evidence.release_number));
    finding.help = "give every release that is to stay; if going back is meant, allow a rollback";
    finding.remedy = ABP_TO_LOCK_BACK;
    refuse(l, top, finding);
}

static void judge_id(lock_edit *l, const abp_index *releases)
{
    const abp_artifact *top = abp_release_at(releases, releases->count - 1);
    const abp_locked *locked = abp_lock_find(&l->old, top->evidence.blueprint_id);
    for (size_t i = 0; i < releases->count; i++) {
        const abp_artifact *release = abp_release_at(releases, i);
        abp_lock_standing standing = abp_lock_standing_of(locked, &release->evidence);
        if (standing == ABP_LOCK_CONFLICT || (standing == ABP_LOCK_ROLLBACK && !l->allows_rollback))
            refuse(l, release, abp_lock_shortfall(&l->edit.work, locked, &release->evidence));
        else if (abp_index_has_twin(releases, &releases->entries[i]) &&
                 !abp_is_same_content(release, abp_release_at(releases, i + 1)))
            refuse_rival(l, release, abp_release_at(releases, i + 1));
    }
    if (!l->allows_rollback && abp_lock_standing_of(locked, &top->evidence) == ABP_LOCKED &&
        top->evidence.release_number < locked->highest)
        refuse_fall(l, top, locked);
}

/* ---- Writing it, with one release to a line. Neither an id nor a digest needs an escape ---- */

static void add_release(lock_edit *l, const char *id, int64_t number, abp_span digest)
{
    if (l->last_id && strcmp(l->last_id, id) == 0)
        abp_buffer_add_text(&l->out, ",\n");
    else
        abp_buffer_printf(&l->out, "%s    \"%s\": [\n", l->last_id ? "\n    ],\n" : "", id);
    abp_buffer_printf(&l->out,
                      "      {\"" ABP_M_RELEASE_NUMBER "\": %lld, \"" ABP_M_CONTENT_DIGEST
                      "\": \"%.*s\"}",
                      (long long)number, (int)digest.size, digest.data);
    l->last_id = id;
}

static int by_value(abp_span a, abp_span b)
{
    return a.size == b.size ? abp_span_compare(a, b) : (a.size > b.size) - (a.size < b.size);
}

/* `locked` may be NULL. */
static abp_index in_numeric_order(abp_arena *arena, const abp_locked *locked)
{
    if (!locked)
        return (abp_index){.arena = arena};
    abp_index releases = abp_index_copy(arena, &locked->by_number);
    abp_index_sort_by(&releases, by_value);
    return releases;
}

static int64_t number_of(const abp_entry *entry)
{
    return abp_json_integer(abp_json_get(entry->value, ABP_M_RELEASE_NUMBER));
}

static void keep_id(lock_edit *l, const abp_entry *old)
{
    const char *id = abp_safe(&l->edit.work, old->key);
    abp_index releases = in_numeric_order(&l->edit.work, old->value);
    for (size_t i = 0; i < releases.count; i++)
        add_release(l, id, number_of(&releases.entries[i]),
                    abp_json_text(abp_json_get(releases.entries[i].value, ABP_M_CONTENT_DIGEST)));
}

/* Goes through the old and the new releases together, by their numbers. */
static void set_id(lock_edit *l, const char *id, const abp_index *releases)
{
    abp_index old = in_numeric_order(&l->edit.work, abp_lock_find(&l->old, id));
    for (size_t was = 0, is = 0; was < old.count || is < releases->count;) {
        const abp_evidence *found =
            is < releases->count ? &abp_release_at(releases, is)->evidence : NULL;
        int64_t listed = was < old.count ? number_of(&old.entries[was]) : INT64_MAX;
        if (!found || listed < found->release_number) {
            abp_edit_note(&l->edit, "%s: unlocked release %lld", id, (long long)listed);
            was++;
        } else if (!abp_index_has_twin(releases, &releases->entries[is++])) {
            add_release(l, id, found->release_number, abp_digest_span(&found->digest));
            if (listed == found->release_number)
                was++;
            else
                abp_edit_note(&l->edit, "%s: locked release %lld, %s", id,
                              (long long)found->release_number, found->digest.text);
        }
    }
}

static void write_lock(lock_edit *l, abp_index rest)
{
    const abp_json *hint = abp_json_get(l->old.root, ABP_M_DOLLAR_SCHEMA);
    abp_span quoted = hint ? abp_json_canonical(&l->edit.work, hint) : ABP_NO_SPAN;
    abp_buffer_add_text(&l->out, "{\n");
    if (hint)
        abp_buffer_printf(&l->out, "  \"" ABP_M_DOLLAR_SCHEMA "\": %.*s,\n", (int)quoted.size,
                          quoted.data);
    abp_buffer_printf(&l->out, "  \"" ABP_M_LOCK_VERSION "\": %d,\n  \"" ABP_M_RELEASES "\": {\n",
                      ABP_LOCK_VERSION);
    const abp_index *ids = &l->old.ids;
    for (size_t next = 0; next < ids->count || rest.count;) {
        const char *id = rest.count ? abp_release_at(&rest, 0)->evidence.blueprint_id : NULL;
        int order =
            id && next < ids->count ? abp_span_compare(ids->entries[next].key, abp_span_of(id)) : 1;
        if (!id || order < 0) {
            keep_id(l, &ids->entries[next++]);
        } else {
            abp_index releases = abp_take_releases(&rest, id);
            set_id(l, id, &releases);
            next += order == 0;
        }
    }
    abp_buffer_add_text(&l->out, "\n    ]\n  }\n}\n");
}

static bool reads_back(abp_pass *pass, abp_span text)
{
    abp_lock lock;
    return abp_lock_read(pass, text, &lock);
}

abp_status abp_lock_releases(const void *text, size_t size, const abp_artifact *const *releases,
                             size_t count, unsigned options, abp_result *result)
{
    if (!count || !abp_are_open_blueprints(releases, count, false))
        return abp_result_refuse(result,
                                 "locking takes at least one open blueprint, and only those");
    if (options & ~(unsigned)ABP_ALLOW_ROLLBACK)
        return abp_result_refuse(result, "locking has no such option");
    lock_edit l = {.allows_rollback = options != 0, .out.arena = &l.edit.work};
    if (!abp_edit_begin(&l.edit, "lock", (abp_span){text, size},
                        "{\"" ABP_M_LOCK_VERSION "\":1,\"" ABP_M_RELEASES "\":{}}", result))
        return ABP_BAD_ARGUMENT;
    if (!abp_lock_read(&l.edit.pass, l.edit.source.text, &l.old))
        return abp_edit_refuse(&l.edit);
    abp_index order = abp_release_order(&l.edit.work, releases, count);
    for (abp_index rest = order; rest.count;) {
        abp_index one_id =
            abp_take_releases(&rest, abp_release_at(&rest, 0)->evidence.blueprint_id);
        judge_id(&l, &one_id);
    }
    if (l.is_refused) {
        l.edit.pass.denial.reason = "some release conflicts with the lock, or goes back";
        return abp_result_end(result, ABP_UNMET, &l.edit.pass);
    }
    write_lock(&l, order);
    return abp_edit_end(&l.edit, reads_back, abp_buffer_span(&l.out));
}
