/* The version policy over a Git work tree. */
#include "files/read.h"
#include "formats/pixiecore/git.h"
#include "formats/pixiecore/policy.h"
#include "formats/pixiecore/text.h"
#include "json/write.h"

#include <errno.h>

/* Above the limit of YAML, so that a large file that is no blueprint can be passed over. */
enum { LARGEST_FILE = 64 << 20 };

typedef struct work_tree {
    pixiecore_job *job;
    const char *directory;
    const char *commit; /* in hexadecimal, so it cannot be taken for an option */
    bool may_remove;
    abp_arena scratch; /* for one file at a time */
    size_t checked;
} work_tree;

static bool check_size(work_tree *tree, const char *path, const char *failure, abp_span bytes)
{
    if (!failure && bytes.size > LARGEST_FILE)
        failure = "this is larger than the limit of 64 MiB";
    return !failure ||
           pixiecore_give_up(tree->job, path, abp_format(tree->job->arena, "%s", failure));
}

static bool ask_git(work_tree *tree, const char *const *arguments, abp_span *output)
{
    const char *failure =
        pixiecore_git(tree->job->arena, tree->directory, arguments, LARGEST_FILE, output);
    return check_size(tree, tree->directory, failure, *output);
}

static const char *read_at_base(work_tree *tree, const char *path, abp_span *bytes)
{
    const char *object = abp_format(&tree->scratch, "%s:./%s", tree->commit, path);
    return pixiecore_git(&tree->scratch, tree->directory, ABP_WORDS("cat-file", "blob", object),
                         LARGEST_FILE, bytes);
}

/* A file that is gone reads as empty. */
static const char *read_now(work_tree *tree, const char *path, abp_span *bytes)
{
    *bytes = abp_span_of("");
    int error = file_read_regular(&tree->scratch,
                                  abp_format(&tree->scratch, "%s/%s", tree->directory, path),
                                  LARGEST_FILE, bytes);
    return error && error != ENOENT && error != EISDIR ? strerror(error) : NULL;
}

static abp_span package_version(abp_arena *arena, abp_span bytes)
{
    abp_buffer text = {.arena = arena};
    abp_buffer_add_span(&text, abp_utf8_skip_bom(bytes));
    return abp_json_text(abp_json_get(abp_put_finish(&text), "version"));
}

static bool package_major_rose(work_tree *tree)
{
    abp_span before;
    abp_span after;
    return !read_at_base(tree, "package.json", &before) &&
           !read_now(tree, "package.json", &after) &&
           pixiecore_bump_made(package_version(&tree->scratch, before),
                               package_version(&tree->scratch, after)) == PIXIECORE_MAJOR_BUMP;
}

/* Moves the faults of one file out of the scratch arena. */
static void keep_faults(pixiecore_job *job, size_t first)
{
    for (size_t i = first; i < job->count && i < PIXIECORE_MAX_FAULTS; i++) {
        job->faults[i].path = abp_format(job->arena, "%s", job->faults[i].path);
        job->faults[i].message = abp_format(job->arena, "%s", job->faults[i].message);
    }
}

static void check_file(work_tree *tree, const char *old_path, const char *new_path)
{
    pixiecore_job *job = tree->job;
    pixiecore_change change = {
        .old_path = old_path, .new_path = new_path, .may_remove = tree->may_remove};
    const char *failure = old_path ? read_at_base(tree, old_path, &change.old_bytes) : NULL;
    if (!check_size(tree, old_path, failure, change.old_bytes))
        return;
    failure = new_path ? read_now(tree, new_path, &change.new_bytes) : NULL;
    if (!check_size(tree, new_path, failure, change.new_bytes))
        return;
    abp_arena *arena = job->arena;
    size_t first = job->count;
    job->arena = &tree->scratch;
    tree->checked += pixiecore_check_change(job, &change);
    job->arena = arena;
    keep_faults(job, first);
}

/* Git ends each field with NUL. */
static const char *take_field(abp_span *rest)
{
    abp_span field = rest->size ? abp_span_split(rest, '\0') : ABP_NO_SPAN;
    return rest->data && field.data ? field.data : "";
}

static void check_listed(work_tree *tree, abp_span list)
{
    while (list.size && !tree->job->arena->exhausted) {
        char status = (char)(tree->commit ? take_field(&list)[0] : 'A');
        const char *path = take_field(&list);
        const char *new_path = status == 'R' ? take_field(&list) : path;
        check_file(tree, status == 'A' ? NULL : path, status == 'D' ? NULL : new_path);
        tree->job->arena->exhausted |= tree->scratch.exhausted;
        abp_arena_reset(&tree->scratch);
    }
}

static bool list_changes(work_tree *tree, const char *base, abp_span *list)
{
    abp_arena *arena = tree->job->arena;
    abp_span commit;
    if (pixiecore_git(arena, tree->directory,
                      ABP_WORDS("rev-parse", "--verify", "--end-of-options",
                                abp_format(arena, "%s^{commit}", base)),
                      LARGEST_FILE, &commit) ||
        abp_hex_value(commit.data[0]) < 0) /* ^HEAD passes, and means all but that commit */
        return pixiecore_give_up(
            tree->job, tree->directory,
            abp_format(arena, "the base, %s, is no commit of this repository", base));
    tree->commit = abp_format(arena, "%.*s", PIXIECORE_TEXT(pixiecore_trim(commit)));
    tree->may_remove = package_major_rose(tree);
    tree->job->arena->exhausted |= tree->scratch.exhausted;
    return ask_git(tree,
                   ABP_WORDS("diff", "--name-status", "-z", "--find-renames", "--relative",
                             tree->commit, "--", "*.yaml", "*.yml"),
                   list);
}

bool pixiecore_check_work_tree(pixiecore_job *job, const char *directory, const char *base,
                               size_t *checked)
{
    work_tree tree = {.job = job, .directory = directory};
    abp_arena_init(&tree.scratch, &job->arena->allocator);
    size_t faults = job->count;
    abp_span list = ABP_NO_SPAN;
    if (ask_git(&tree, ABP_WORDS("ls-files", "-z", "--", "*.yaml", "*.yml"), &list) &&
        (!base || list_changes(&tree, base, &list)))
        check_listed(&tree, list);
    abp_arena_free(&tree.scratch);
    *checked = tree.checked;
    return job->count == faults && !job->arena->exhausted;
}
