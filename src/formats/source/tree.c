#include "formats/source/tree.h"

#include "crypto/digest.h"
#include "files/confine.h"
#include "files/path.h"
#include "files/read.h"
#include "formats/source/name.h"
#include "formats/source/watch.h"
#include "json/limits.h"
#include "json/write.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIECE_SIZE = 65536 };

#define KEEP_APART "keep the blueprint in a directory of its own"

/* ---- Listing ---- */

typedef struct listing {
    source_job *job;
    source_tree *tree;
    const char *root;
    const char *prefix;
    bool failed;
} listing;

source_tree source_tree_new(abp_arena *arena)
{
    return (source_tree){.files = abp_index_new(arena, 0)};
}

static void add_file(const listing *l, const char *path, const char *relative, file_type type)
{
    abp_arena *arena = l->job->arena;
    source_file *file = abp_arena_alloc(arena, sizeof *file);
    if (!file)
        return;
    *file = (source_file){l->root, abp_format(arena, "%s", relative), abp_format(arena, "%s", path),
                          type};
    const char *name = abp_format(arena, "%s%s%s", l->prefix, *l->prefix ? "/" : "", relative);
    abp_index_add(&l->tree->files, source_path_key(arena, abp_span_of(name)), file);
}

static bool take_entry(const listing *l, const file_entry *entry)
{
    if (entry->error)
        return source_cannot_read(l->job, entry->path, entry->error);
    if (++l->tree->entries > SOURCE_MAX_ENTRIES)
        return source_give_up(
            l->job, (abp_finding){.input = l->root,
                                  .message = abp_format(l->job->arena,
                                                        "it holds more than %d files and folders",
                                                        SOURCE_MAX_ENTRIES),
                                  .help = KEEP_APART});
    if (entry->type == FILE_REGULAR || entry->type == FILE_DIRECTORY)
        source_watch(l->job, entry->path);
    if (entry->type != FILE_DIRECTORY)
        add_file(l, entry->path, entry->relative, entry->type);
    return !l->job->arena->exhausted;
}

static file_step visit(void *context, const file_entry *entry)
{
    listing *l = context;
    if (strcmp(entry->relative, ".git") == 0)
        return FILE_SKIP;
    l->failed = !take_entry(l, entry);
    return l->failed ? FILE_STOP : FILE_CONTINUE;
}

bool source_tree_add(source_job *job, source_tree *tree, const char *root, const char *prefix)
{
    listing l = {job, tree, root, prefix, false};
    struct stat status;
    if (stat(root, &status) != 0)
        return source_cannot_read(job, root, errno);
    if (S_ISDIR(status.st_mode) || S_ISREG(status.st_mode))
        source_watch(job, root);
    int error = 0;
    if (S_ISDIR(status.st_mode))
        error = file_walk(root, visit, &l);
    else
        add_file(&l, root, file_name(root), S_ISREG(status.st_mode) ? FILE_REGULAR : FILE_OTHER);
    return (!error || source_cannot_read(job, root, error)) && !l.failed &&
           abp_index_sort(&tree->files);
}

/* ---- Values ---- */

static int hash_stream(source_tree *tree, const file_stream *stream, abp_digest *digest)
{
    char piece[PIECE_SIZE];
    abp_hash hash;
    abp_hash_start(&hash, ABP_NO_DOMAIN);
    if (stream->status.st_size > SOURCE_MAX_BYTES)
        return EFBIG;
    for (size_t size = 1; size;) {
        int error = file_read_some(stream->fd, piece, sizeof piece, &size);
        tree->bytes += size;
        if (error || tree->bytes > SOURCE_MAX_BYTES)
            return error ? error : EFBIG;
        abp_hash_add(&hash, (abp_span){piece, size});
    }
    *digest = abp_hash_finish(&hash);
    return 0;
}

static int put_regular(abp_buffer *out, source_job *job, source_tree *tree, const source_file *file)
{
    file_stream stream;
    abp_digest digest;
    int error = file_open(file->path, true, &stream);
    if (error)
        return error;
    error = hash_stream(tree, &stream, &digest);
    file_close(&stream);
    if (error)
        return error;
    abp_put_text(out, digest.text);
    return source_confirm_digest(job, &stream.status, &digest) ? 0 : ESTALE;
}

/* A link stands for where it ends, so it means the same wherever the source is copied to. */
static int put_link(abp_buffer *out, const source_file *file)
{
    const char *top = NULL;
    const char *end = NULL;
    int error = file_confine(out->arena, file->root, abp_span_of("."), &top);
    if (!error)
        error = file_confine(out->arena, file->root, abp_span_of(file->relative), &end);
    if (error)
        return error == EXDEV || error == EPERM || error == ENAMETOOLONG ? 0 : error;
    const char *below = end + strlen(top);
    abp_span relative = abp_span_of(below + (*below == '/'));
    abp_digest digest = abp_digest_of(ABP_NO_DOMAIN, source_path_key(out->arena, relative));
    abp_put_open(out, '{');
    abp_put_text(abp_put_name(out, "link"), digest.text);
    abp_put_close(out, '}');
    return 0;
}

bool source_tree_value(source_job *job, source_tree *tree, const source_file *file, abp_span *json)
{
    abp_buffer out = {.arena = job->arena};
    int error = 0;
    if (file->type == FILE_REGULAR)
        error = put_regular(&out, job, tree, file);
    else if (file->type == FILE_LINK)
        error = put_link(&out, file);
    *json = out.size ? abp_buffer_span(&out) : ABP_NO_SPAN;
    if (job->undecided)
        return false;
    if (error == EFBIG)
        return source_give_up(
            job, (abp_finding){.input = file->path,
                               .message =
                                   abp_format(job->arena, "with this file the source passes %d MiB",
                                              SOURCE_MAX_BYTES >> 20),
                               .help = KEEP_APART});
    return error ? source_cannot_read(job, file->path, error) : !job->arena->exhausted;
}

static const char *unsealable(const abp_entry *entry, abp_span json)
{
    const source_file *file = entry->value;
    if (entry->key.size > abp_protocol_limits.most[ABP_LIMIT_KEY])
        return "its path is too long for a member's name in a blueprint";
    if (json.data)
        return NULL;
    return file->type == FILE_LINK
               ? "this link is absolute, or leads out, into .git or nowhere, so no seal covers it"
               : "this is a pipe, a socket or a device, so no seal can cover it";
}

const abp_json *source_tree_seal(source_job *job, source_tree *tree, const char *root)
{
    size_t faults = job->faults.size;
    uint32_t most = abp_protocol_limits.most[ABP_LIMIT_MEMBERS];
    if (tree->files.count > most) {
        const char *text = abp_format(job->arena, "it has %zu files, and a seal holds at most %u",
                                      tree->files.count, (unsigned)most);
        source_refuse(job, (abp_finding){.input = root, .message = text, .help = KEEP_APART});
        return NULL;
    }
    abp_buffer out = {.arena = job->arena};
    abp_put_open(&out, '{');
    tree->bytes = 0;
    for (size_t i = 0; i < tree->files.count; i++) {
        const abp_entry *entry = &tree->files.entries[i];
        const source_file *file = entry->value;
        abp_span json;
        if (!source_tree_value(job, tree, file, &json))
            return NULL;
        const char *fault = unsealable(entry, json);
        if (fault)
            source_refuse(job, (abp_finding){.input = file->path,
                                             .message = fault,
                                             .help = "remove it, or put a plain file near the "
                                                     "top of the source in its place"});
        else
            abp_put_raw(abp_put_name_span(&out, entry->key), json);
    }
    abp_put_close(&out, '}');
    return job->faults.size == faults ? abp_put_finish(&out) : NULL;
}

/* ---- Finding a file by what it is, whatever it is called ---- */

static abp_span find_same(const source_tree *tree, const struct stat *wanted)
{
    for (size_t i = 0; i < tree->files.count; i++) {
        const source_file *file = tree->files.entries[i].value;
        struct stat status;
        if (file->type == FILE_REGULAR && stat(file->path, &status) == 0 &&
            file_is_same(&status, wanted))
            return tree->files.entries[i].key;
    }
    return ABP_NO_SPAN;
}

abp_span source_tree_find(const source_tree *tree, const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? find_same(tree, &status) : ABP_NO_SPAN;
}

abp_span source_tree_find_open(const source_tree *tree, int fd)
{
    struct stat status;
    return fstat(fd, &status) == 0 ? find_same(tree, &status) : ABP_NO_SPAN;
}
