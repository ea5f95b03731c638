/* The version policy over a Git work tree. */
#include "base/typed.h"
#include "formats/pixiecore/git.h"
#include "formats/pixiecore/policy.h"
#include "formats/pixiecore/snapshot.h"
#include "formats/pixiecore/text.h"
#include "json/write.h"

#include <sys/stat.h>

/* Of the paths on one command line. */
enum { BYTES_PER_RUN = 32 << 10 };

typedef struct work_tree {
    pixiecore_job *job;
    const char *directory;
    const char *prefix; /* the way there from the top */
    pixiecore_snapshot base, now;
    abp_index old_files, new_files; /* of pixiecore_file, by name within the directory */
    abp_index old_names, new_names; /* of renamed files, each by the other */
    bool may_remove;
    const char *package_failure; /* why that could not be told, which matters only to a refusal */
    abp_arena scratch;           /* for one file at a time */
    size_t checked;
} work_tree;

static const void *look_up(const abp_index *index, const char *name)
{
    const abp_entry *entry = abp_index_find(index, abp_span_of(name));
    return entry ? entry->value : NULL;
}

/* A file that is NULL reads as empty. */
static bool read_file(work_tree *tree, const pixiecore_snapshot *from, const char *name,
                      const pixiecore_file *file, abp_span *bytes)
{
    const char *failure =
        pixiecore_read_tracked(from, &tree->scratch, file ? file : &(pixiecore_file){0}, bytes);
    return !failure ||
           pixiecore_give_up(tree->job, name, abp_format(tree->job->arena, "%s", failure));
}

static abp_span package_version(work_tree *tree, const pixiecore_snapshot *from)
{
    abp_arena *arena = tree->job->arena;
    const pixiecore_file *file =
        pixiecore_find_file(from, abp_format(arena, "%spackage.json", tree->prefix));
    abp_span bytes = abp_span_of("");
    const char *failure = file ? pixiecore_read_tracked(from, arena, file, &bytes) : NULL;
    tree->package_failure = failure ? failure : tree->package_failure;
    abp_buffer text = {.arena = arena};
    abp_buffer_add_span(&text, abp_typed_text(bytes).text);
    return abp_json_text(abp_json_get(abp_put_finish(&text), "version"));
}

/* Moves the faults or warnings of one file out of the scratch arena. */
static void keep(abp_arena *arena, abp_finding *faults, size_t first, size_t count)
{
    for (size_t i = first; i < count && i < PIXIECORE_MAX_FAULTS; i++) {
        faults[i] = abp_finding_copy(arena, &faults[i]);
    }
}

/* Why the bytes that Git has may not be the text that the file had; or NULL. */
static const char *doubt_about(work_tree *tree, const pixiecore_file *old)
{
    if (!old->object)
        return "it was a link to a file that Git does not track";
    abp_span answer = ABP_NO_SPAN;
    pixiecore_ask_git(tree->job, tree->base.top, ABP_WORDS("check-attr", "filter", "--", old->path),
                      &answer);
    bool is_plain =
        abp_span_ends_with(answer, ": unspecified\n") || abp_span_ends_with(answer, ": unset\n");
    return is_plain ? NULL : "Git stores it through a filter";
}

static void judge(work_tree *tree, const pixiecore_change *change)
{
    pixiecore_job *job = tree->job;
    abp_arena *arena = job->arena;
    size_t faults = job->count;
    size_t warnings = job->warning_count;
    job->arena = &tree->scratch;
    tree->checked += pixiecore_check_change(job, change);
    job->arena = arena;
    keep(arena, job->faults, faults, job->count);
    keep(arena, job->warnings, warnings, job->warning_count);
}

/* A file that is listed twice is judged under its own name, unless its link was turned. */
static bool needs_no_look(const pixiecore_file *old, const pixiecore_file *now)
{
    if (!old || !now)
        return !(old || now) || (old ? old : now)->is_repeat;
    return (old->is_repeat && now->is_repeat && strcmp(old->path, now->path) == 0) ||
           (old->object && now->object && strcmp(old->object, now->object) == 0);
}

static void check_file(work_tree *tree, const char *old_name, const char *new_name)
{
    const pixiecore_file *old = look_up(&tree->old_files, old_name);
    const pixiecore_file *now = look_up(&tree->new_files, new_name);
    bool has_moved = strcmp(old_name, new_name) != 0;
    pixiecore_change change = {.old_path = old ? old_name : NULL,
                               .new_path = now ? new_name : NULL,
                               .may_remove = tree->may_remove};
    if ((has_moved || !needs_no_look(old, now)) &&
        read_file(tree, &tree->base, old_name, old, &change.old_bytes) &&
        read_file(tree, &tree->now, new_name, now, &change.new_bytes) &&
        (has_moved || !abp_span_equal(change.old_bytes, change.new_bytes))) {
        change.doubt = old ? doubt_about(tree, old) : NULL;
        judge(tree, &change);
    }
    tree->job->arena->exhausted |= tree->scratch.exhausted;
    abp_arena_reset(&tree->scratch);
}

static void check_files(work_tree *tree)
{
    const abp_arena *arena = tree->job->arena;
    for (size_t i = 0; i < tree->new_files.count && !arena->exhausted; i++) {
        const char *name = tree->new_files.entries[i].key.data;
        const char *old_name = look_up(&tree->old_names, name);
        check_file(tree, old_name ? old_name : name, name);
    }
    for (size_t i = 0; i < tree->old_files.count && !arena->exhausted; i++) {
        const char *name = tree->old_files.entries[i].key.data;
        if (!look_up(&tree->new_files, name) && !look_up(&tree->new_names, name))
            check_file(tree, name, name);
    }
}

/* Hashing a pipe or a device would wait for it; reading one later says what it is. */
static bool can_hash(const work_tree *tree, const pixiecore_file *file)
{
    struct stat status;
    return stat(abp_format(tree->job->arena, "%s/%s", tree->now.top, file->path), &status) == 0 &&
           S_ISREG(status.st_mode);
}

/* Gives some of the files on disk, from `*next` on, the id that their content has now. */
static bool hash_some(work_tree *tree, size_t *next)
{
    abp_arena *arena = tree->job->arena;
    abp_buffer words = {.arena = arena};
    abp_buffer_add(&words, ABP_WORDS("hash-object", "--"), 2 * sizeof(char *));
    abp_index batch = abp_index_new(arena, 0);
    for (size_t bytes = 0; *next < tree->new_files.count && bytes < BYTES_PER_RUN; ++*next) {
        pixiecore_file *file = (pixiecore_file *)tree->new_files.entries[*next].value;
        file->object = file->is_on_disk ? NULL : file->object;
        if (!file->is_on_disk || !can_hash(tree, file))
            continue;
        abp_index_add(&batch, ABP_NO_SPAN, file);
        abp_buffer_add(&words, &file->path, sizeof file->path);
        bytes += strlen(file->path) + sizeof file->path;
    }
    abp_buffer_add(&words, &(char *){NULL}, sizeof(char *));
    abp_span ids;
    if (arena->exhausted || !pixiecore_ask_git(tree->job, tree->now.top, (void *)words.data, &ids))
        return false;
    for (size_t i = 0; i < batch.count && ids.data; i++) {
        abp_span id = abp_span_split(&ids, '\n');
        ((pixiecore_file *)batch.entries[i].value)->object = abp_arena_copy(arena, id).data;
    }
    return true;
}

/* Git's own record of what changed rests on times and flags, which can hide a change. */
static bool hash_files(work_tree *tree)
{
    for (size_t next = 0; next < tree->new_files.count;)
        if (!hash_some(tree, &next))
            return false;
    return true;
}

/* Git ends each field with NUL. */
static const char *take_field(abp_span *rest)
{
    abp_span field = rest->size ? abp_span_split(rest, '\0') : ABP_NO_SPAN;
    return rest->data && field.data ? field.data : "";
}

static bool find_renames(work_tree *tree)
{
    abp_span list;
    if (!pixiecore_ask_git(tree->job, tree->directory,
                           ABP_WORDS("diff-index", "--name-status", "-z", "--find-renames", "-l0",
                                     "--diff-filter=R", "--relative", tree->base.commit, "--",
                                     ":(icase)*.yaml", ":(icase)*.yml"),
                           &list))
        return false;
    while (take_field(&list)[0]) {
        const char *old_name = take_field(&list);
        const char *new_name = take_field(&list);
        abp_index_add(&tree->old_names, abp_span_of(new_name), old_name);
        abp_index_add(&tree->new_names, abp_span_of(old_name), new_name);
    }
    return abp_index_sort(&tree->old_names) && abp_index_sort(&tree->new_names);
}

static bool find_commit(work_tree *tree, const char *base)
{
    abp_arena *arena = tree->job->arena;
    abp_span commit;
    if (pixiecore_git(arena, tree->directory,
                      ABP_WORDS("rev-parse", "--verify", "--end-of-options",
                                abp_format(arena, "%s^{commit}", base)),
                      PIXIECORE_LARGEST_TRACKED, &commit) ||
        abp_hex_value(commit.data[0]) < 0) /* ^HEAD passes, and means all but that commit */
        return pixiecore_give_up(
            tree->job, tree->directory,
            abp_format(arena, "the base, %s, is no commit of this repository", base));
    tree->base.commit = abp_format(arena, "%.*s", PIXIECORE_TEXT(pixiecore_trim(commit)));
    return true;
}

static bool read_base(work_tree *tree, const char *base)
{
    tree->base = (pixiecore_snapshot){.job = tree->job, .top = tree->now.top};
    if (!find_commit(tree, base) || !pixiecore_take_snapshot(&tree->base))
        return false;
    tree->old_files = pixiecore_list_yaml(&tree->base, tree->prefix);
    tree->may_remove =
        pixiecore_bump_made(package_version(tree, &tree->base),
                            package_version(tree, &tree->now)) == PIXIECORE_MAJOR_BUMP;
    return hash_files(tree) && find_renames(tree);
}

static bool ask_where(work_tree *tree, const char *question, const char **answer)
{
    abp_span line;
    if (!pixiecore_ask_git(tree->job, tree->directory, ABP_WORDS("rev-parse", question), &line))
        return false;
    line.size -= abp_span_ends_with(line, "\n");
    *answer = abp_format(tree->job->arena, "%.*s", PIXIECORE_TEXT(line));
    return true;
}

static bool read_work_tree(work_tree *tree)
{
    const char *is_inside = NULL;
    if (!ask_where(tree, "--is-inside-work-tree", &is_inside))
        return false;
    if (strcmp(is_inside, "true") != 0)
        return pixiecore_give_up(tree->job, tree->directory,
                                 "this is not within its repository's work tree");
    if (!ask_where(tree, "--show-toplevel", &tree->now.top) ||
        !ask_where(tree, "--show-prefix", &tree->prefix) || !pixiecore_take_snapshot(&tree->now))
        return false;
    tree->new_files = pixiecore_list_yaml(&tree->now, tree->prefix);
    return true;
}

bool pixiecore_check_work_tree(pixiecore_job *job, const char *directory, const char *base,
                               size_t *checked)
{
    work_tree tree = {.job = job, .directory = directory, .now.job = job};
    tree.old_files = tree.old_names = tree.new_names = abp_index_new(job->arena, 0);
    abp_arena_init(&tree.scratch, &job->arena->allocator);
    size_t faults = job->count;
    if (read_work_tree(&tree) && (!base || read_base(&tree, base)))
        check_files(&tree);
    if (job->count > faults && tree.package_failure)
        pixiecore_give_up(job, "package.json", tree.package_failure);
    abp_arena_free(&tree.scratch);
    *checked = tree.checked;
    return job->count == faults && !job->arena->exhausted;
}
