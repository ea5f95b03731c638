#include "demand/lock.h"

#include "demand/setting.h"
#include "report/codes.h"

#include <stdio.h>

/* ---- Reading ---- */

static const abp_bindings bindings = {ABP_SCALAR_BINDINGS};

/* It comes before all else, since another version may have other members. */
static bool check_version(abp_pass *pass, const abp_json *root)
{
    const abp_json *version = abp_json_get(root, ABP_M_LOCK_VERSION);
    return abp_json_integer(version) <= ABP_LOCK_VERSION ||
           abp_deny_at(pass, ABP_INVALID_CONSTRAINT, version,
                       "this abp reads only version 1 of the lock, so use a newer abp");
}

static bool check_unique(abp_pass *pass, abp_index *index, const char *member, const char *reason)
{
    if (!abp_index_sort(index))
        return false;
    const abp_entry *repeat = abp_index_repeat(index);
    return !repeat ||
           abp_deny_at(pass, ABP_INVALID_CONSTRAINT, abp_json_get(repeat->value, member), reason);
}

/* A digest covers the number, so no release could meet both of two entries that share one. */
static bool read_releases(abp_pass *pass, const abp_json *list, abp_locked *locked)
{
    abp_index digests = abp_index_new(pass->arena, list->size);
    locked->by_number = abp_index_new(pass->arena, list->size);
    ABP_JSON_EACH (entry, list) {
        const abp_json *number = abp_json_get(entry, ABP_M_RELEASE_NUMBER);
        abp_index_add(&locked->by_number, abp_json_source(list, number), entry);
        abp_index_add(&digests, abp_json_text(abp_json_get(entry, ABP_M_CONTENT_DIGEST)), entry);
        if (abp_json_integer(number) > locked->highest)
            locked->highest = abp_json_integer(number);
    }
    return check_unique(pass, &locked->by_number, ABP_M_RELEASE_NUMBER,
                        "an earlier entry has this number, and a release has only one content") &&
           check_unique(pass, &digests, ABP_M_CONTENT_DIGEST,
                        "an earlier entry has this digest, and a content has only one number");
}

bool abp_lock_read(abp_pass *pass, abp_span text, abp_lock *lock)
{
    abp_document file;
    if (!abp_setting_parse(pass, text, &file) || !check_version(pass, file.root) ||
        !abp_walk(pass, bindings, ABP_RULE_LOCK_FILE, file.root))
        return false;
    const abp_json *releases = abp_json_get(file.root, ABP_M_RELEASES);
    abp_index ids = abp_index_new(pass->arena, abp_json_count(releases));
    abp_locked *next = abp_arena_array(pass->arena, abp_json_count(releases), sizeof *next);
    ABP_JSON_EACH (list, releases) {
        if (!next || !read_releases(pass, list, next))
            return false;
        abp_index_add(&ids, abp_json_name(list), next++);
    }
    if (!abp_index_sort(&ids))
        return false;
    *lock = (abp_lock){file.root, ids};
    return true;
}

/* ---- Judging ---- */

const abp_locked *abp_lock_find(const abp_lock *lock, const char *id)
{
    const abp_entry *found = abp_index_find(&lock->ids, abp_span_of(id));
    return found ? found->value : NULL;
}

static const abp_json *digest_for(const abp_locked *locked, int64_t number)
{
    char digits[sizeof "-9223372036854775808"];
    snprintf(digits, sizeof digits, "%lld", (long long)number);
    return abp_json_get(abp_json_lookup(&locked->by_number, abp_span_of(digits)),
                        ABP_M_CONTENT_DIGEST);
}

abp_lock_standing abp_lock_standing_of(const abp_locked *locked, const abp_evidence *release)
{
    const abp_json *digest = locked ? digest_for(locked, release->release_number) : NULL;
    if (digest)
        return abp_json_text_is(digest, release->digest.text) ? ABP_LOCKED : ABP_LOCK_CONFLICT;
    return locked && release->release_number < locked->highest ? ABP_LOCK_ROLLBACK : ABP_NOT_LOCKED;
}

abp_finding abp_lock_reason(abp_lock_standing standing)
{
    static const abp_finding reasons[] = {
        [ABP_NOT_LOCKED] = {ABP_SHORTFALL, "not_locked",
                            .message = "the lock does not list this release"},
        [ABP_LOCK_ROLLBACK] = {ABP_SHORTFALL, "rollback",
                               .message = "the lock has moved on to a later release"},
        [ABP_LOCK_CONFLICT] = {ABP_SHORTFALL, "release_conflict",
                               .message = "the lock has other content under this release number"},
    };
    return reasons[standing];
}

abp_finding abp_lock_shortfall(abp_arena *arena, const abp_locked *locked,
                               const abp_evidence *release)
{
    abp_lock_standing standing = abp_lock_standing_of(locked, release);
    abp_finding reason = abp_lock_reason(standing);
    abp_finding finding = abp_shortfall(reason.rule, reason.message);
    const char *what = abp_format(arena, "release %lld of %s", (long long)release->release_number,
                                  release->blueprint_id);
    if (standing == ABP_LOCK_CONFLICT) {
        abp_span digest = abp_json_text(digest_for(locked, release->release_number));
        finding.message = abp_format(arena, "the lock has other content, %.*s, as %s",
                                     (int)digest.size, digest.data, what);
        finding.help = "a number is used only once; ask for this content as a new release";
    } else if (standing == ABP_LOCK_ROLLBACK) {
        finding.message = abp_format(arena, "this is %s, and the lock has moved on to release %lld",
                                     what, (long long)locked->highest);
        finding.help = "it may be a replay; if going back is meant, lock it and allow a rollback";
        finding.remedy = ABP_TO_LOCK_BACK;
    } else {
        finding.message = abp_format(arena, "the lock does not list %s", what);
    }
    return finding;
}
