#include "formats/pixiecore/snapshot.h"

#include "files/path.h"
#include "files/read.h"
#include "formats/pixiecore/git.h"
#include "formats/pixiecore/text.h"

#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, MOST_LINKED_FILES = 1000000 };

typedef struct tracked {
    const char *object;
    bool is_link;
    bool is_sparse; /* a sparse checkout may leave it out */
    bool is_followed;
    const char *target; /* once it is followed: NULL unless it is a link now */
} tracked;

/* A directory that is being listed, and those that led to it. */
typedef struct visit {
    const struct visit *outer;
    const char *link;   /* that led here; NULL for the first */
    const char *prefix; /* of its files' paths */
    const char *name;   /* what stands for the prefix in their names */
    size_t depth;
} visit;

typedef struct listing {
    const pixiecore_snapshot *snapshot;
    const char *prefix;
    abp_index files;
    size_t linked;
} listing;

static const char *text_of(abp_arena *arena, abp_span span)
{
    return abp_format(arena, "%.*s", PIXIECORE_TEXT(span));
}

/* ls-tree gives "MODE TYPE OBJECT\tPATH", and ls-files "TAG MODE OBJECT STAGE\tPATH". */
static void add_tracked(pixiecore_snapshot *s, abp_span line)
{
    abp_span fields = abp_span_split(&line, '\t');
    abp_span first = abp_span_split(&fields, ' ');
    abp_span second = abp_span_split(&fields, ' ');
    abp_span mode = s->commit ? first : second;
    tracked *file = abp_arena_alloc(s->job->arena, sizeof *file);
    if (!file || !fields.data || !line.data || abp_span_is(mode, "160000")) /* a submodule */
        return;
    *file = (tracked){.object = text_of(s->job->arena, abp_span_split(&fields, ' ')),
                      .is_link = abp_span_is(mode, "120000"),
                      .is_sparse = abp_span_is(first, "S")};
    abp_index *all = &s->tracked; /* a path in conflict comes once for each side */
    if (!all->count || !abp_span_equal(all->entries[all->count - 1].key, line))
        abp_index_add(all, line, file);
}

bool pixiecore_take_snapshot(pixiecore_snapshot *snapshot)
{
    abp_span list;
    snapshot->tracked = abp_index_new(snapshot->job->arena, 0);
    if (!pixiecore_ask_git(snapshot->job, snapshot->top,
                           snapshot->commit ? ABP_WORDS("ls-tree", "-r", "-z", snapshot->commit)
                                            : ABP_WORDS("ls-files", "--stage", "-t", "-z"),
                           &list))
        return false;
    while (list.size)
        add_tracked(snapshot, abp_span_split(&list, '\0'));
    return abp_index_sort(&snapshot->tracked);
}

const char *pixiecore_read_tracked(const pixiecore_snapshot *snapshot, abp_arena *arena,
                                   const pixiecore_file *file, abp_span *bytes)
{
    const char *failure = NULL;
    *bytes = abp_span_of("");
    if (file->is_on_disk) {
        int error = file_read_regular(arena, file_join(arena, snapshot->top, file->path),
                                      PIXIECORE_LARGEST_TRACKED, bytes);
        failure = !error ? NULL : error == ENOTSUP ? "not a regular file" : strerror(error);
    } else if (file->object) {
        failure = pixiecore_git(arena, snapshot->top, ABP_WORDS("cat-file", "blob", file->object),
                                PIXIECORE_LARGEST_TRACKED, bytes);
    }
    bool is_too_large = !failure && bytes->size > PIXIECORE_LARGEST_TRACKED;
    return is_too_large ? "this is larger than the limit of 64 MiB" : failure;
}

/* Without core.symlinks, Git checks a link out as a file that holds its target. */
static bool stands_for_link(const pixiecore_snapshot *s, const char *path, const tracked *link,
                            abp_span target)
{
    abp_span bytes;
    int error = file_read_regular(s->job->arena, path, target.size, &bytes);
    return error ? error == ENOENT && link->is_sparse : abp_span_equal(bytes, target);
}

static const char *read_target(const pixiecore_snapshot *s, const char *path, const tracked *file)
{
    abp_arena *arena = s->job->arena;
    char written[PATH_MAX];
    const char *on_disk = file_join(arena, s->top, path);
    ssize_t size = s->commit ? -1 : readlink(on_disk, written, sizeof written);
    if (size > 0 || !file->is_link)
        return size > 0 ? text_of(arena, (abp_span){written, (size_t)size}) : NULL;
    abp_span target;
    const char *failure =
        pixiecore_read_tracked(s, arena, &(pixiecore_file){.object = file->object}, &target);
    if (failure)
        pixiecore_give_up(s->job, path, failure);
    bool is_link = !failure && (s->commit || stands_for_link(s, on_disk, file, target));
    return is_link ? text_of(arena, target) : NULL;
}

static tracked *tracked_at(const pixiecore_snapshot *s, const char *path)
{
    const abp_entry *entry = abp_index_find(&s->tracked, abp_span_of(path));
    return entry ? (tracked *)entry->value : NULL;
}

static const char *target_of(const pixiecore_snapshot *s, const char *path)
{
    tracked *file = tracked_at(s, path);
    if (file && !file->is_followed) {
        file->target = read_target(s, path, file);
        file->is_followed = true;
    }
    return file ? file->target : NULL;
}

static void drop_last_name(abp_buffer *path)
{
    while (path->size && path->data[--path->size] != '/')
        continue;
}

/* NULL if the links loop, or lead out of the repository. */
static const char *resolve(const pixiecore_snapshot *s, const char *path)
{
    abp_buffer real = {.arena = s->job->arena};
    size_t links = 0;
    for (abp_span rest = abp_span_of(path); rest.data && !real.arena->exhausted;) {
        abp_span name = abp_span_split(&rest, '/');
        if (abp_span_is(name, "..") && !real.size)
            return NULL;
        if (abp_span_is(name, ".."))
            drop_last_name(&real);
        if (!name.size || abp_span_is(name, ".") || abp_span_is(name, ".."))
            continue;
        abp_buffer_printf(&real, "%s%.*s", real.size ? "/" : "", PIXIECORE_TEXT(name));
        const char *target = target_of(s, abp_buffer_text(&real));
        if (!target)
            continue;
        if (target[0] == '/' || ++links > MOST_LINKS)
            return NULL;
        drop_last_name(&real);
        rest = abp_span_of(abp_format(real.arena, "%s/%s", target, rest.data ? rest.data : ""));
    }
    return abp_buffer_text(&real);
}

/* A file that cannot be looked at is there, so that reading it says what is wrong. */
static bool is_on_disk(const pixiecore_snapshot *s, const char *path)
{
    struct stat status;
    if (stat(file_join(s->job->arena, s->top, path), &status) == 0)
        return !S_ISDIR(status.st_mode);
    return errno != ENOENT && errno != ENOTDIR && errno != ELOOP;
}

pixiecore_file *pixiecore_find_file(const pixiecore_snapshot *snapshot, const char *path)
{
    const char *real = resolve(snapshot, path);
    const tracked *found = real ? tracked_at(snapshot, real) : NULL;
    pixiecore_file *file = abp_arena_alloc(snapshot->job->arena, sizeof *file);
    if (!file)
        return NULL;
    *file = (pixiecore_file){.path = found ? real : path, .object = found ? found->object : NULL};
    file->is_on_disk = !snapshot->commit && is_on_disk(snapshot, file->path);
    return snapshot->commit || file->is_on_disk || (found && found->is_sparse) ? file : NULL;
}

/* The position of the first path that is not below `prefix` in order. */
static size_t first_from(const abp_index *paths, const char *prefix)
{
    size_t low = 0;
    for (size_t high = paths->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (abp_span_compare(paths->entries[middle].key, abp_span_of(prefix)) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void list_directory(listing *l, const visit *at);

/* A link to a directory that holds it, or holds a link that led here, would never end. */
static void list_link(listing *l, const visit *outer, const char *link, const char *name)
{
    abp_arena *arena = l->files.arena;
    const char *real = resolve(l->snapshot, link);
    if (!real || !real[0] || outer->depth == MOST_LINKS)
        return;
    visit inner = {outer, link, abp_format(arena, "%s/", real), abp_format(arena, "%s/", name),
                   outer->depth + 1};
    for (const visit *at = &inner; at->link; at = at->outer)
        if (abp_span_starts_with(abp_span_of(at->link), inner.prefix))
            return;
    list_directory(l, &inner);
}

static void list_entry(listing *l, const visit *at, const char *path, const tracked *entry)
{
    if (!entry->is_link && !pixiecore_names_yaml(path))
        return;
    const char *name = abp_format(l->files.arena, "%s%s", at->name, path + strlen(at->prefix));
    pixiecore_file *file =
        pixiecore_names_yaml(path) ? pixiecore_find_file(l->snapshot, path) : NULL;
    if (file) {
        file->is_repeat = at->link && abp_span_starts_with(abp_span_of(path), l->prefix);
        abp_index_add(&l->files, abp_span_of(name), file);
    }
    if (entry->is_link)
        list_link(l, at, path, name);
}

static void list_directory(listing *l, const visit *at)
{
    const abp_index *all = &l->snapshot->tracked;
    for (size_t i = first_from(all, at->prefix);
         i < all->count && abp_span_starts_with(all->entries[i].key, at->prefix) &&
         l->linked <= MOST_LINKED_FILES && !l->files.arena->exhausted;
         i++) {
        l->linked += at->link != NULL;
        list_entry(l, at, all->entries[i].key.data, all->entries[i].value);
    }
}

abp_index pixiecore_list_yaml(const pixiecore_snapshot *snapshot, const char *prefix)
{
    listing l = {snapshot, prefix, abp_index_new(snapshot->job->arena, 0), 0};
    list_directory(&l, &(visit){.prefix = prefix, .name = ""});
    if (l.linked > MOST_LINKED_FILES)
        pixiecore_give_up(snapshot->job, snapshot->top,
                          "linked directories hold more than the limit of 1000000 files");
    abp_index_sort(&l.files);
    return l.files;
}
