/* Reading a corpus directory, within the runner contract's caps. */
#include "testkit/conformance/corpus.h"

#include "base/buffer.h"
#include "files/read.h"
#include "files/walk.h"

enum { MOST_ENTRIES = 1000, MOST_BYTES = 5000000 };

typedef struct reader {
    corpus *loaded;
    abp_span *index_text;
    size_t entries;
    size_t bytes;
    const char *fault;
} reader;

static const char *read_file(reader *r, const file_entry *entry)
{
    abp_arena *arena = r->loaded->arena;
    bool is_index = strcmp(entry->relative, "index.json") == 0;
    abp_span *bytes = is_index ? r->index_text : abp_arena_alloc(arena, sizeof *bytes);
    if (!bytes)
        return abp_status_text(ABP_NO_MEMORY);
    int error = file_read_regular(arena, entry->path, MOST_BYTES - r->bytes, bytes);
    if (error)
        return strerror(error);
    r->bytes += bytes->size;
    if (!is_index)
        abp_index_add(&r->loaded->files, abp_arena_copy(arena, abp_span_of(entry->relative)),
                      bytes);
    return r->bytes > MOST_BYTES ? "its files hold more than 5,000,000 bytes" : NULL;
}

static file_step visit(void *context, const file_entry *entry)
{
    reader *r = context;
    if (entry->error)
        r->fault = strerror(entry->error);
    else if (++r->entries > MOST_ENTRIES)
        r->fault = "it has more than 1,000 entries";
    else if (entry->type == FILE_LINK)
        r->fault = "it holds a symbolic link";
    else if (entry->type == FILE_OTHER)
        r->fault = "it holds something that is neither a file nor a directory";
    else if (entry->type == FILE_REGULAR && strcmp(entry->name, ".DS_Store") != 0)
        r->fault = read_file(r, entry);
    return r->fault ? FILE_STOP : FILE_CONTINUE;
}

bool corpus_read_tree(corpus *loaded, const char *directory, abp_span *index_text)
{
    reader r = {.loaded = loaded, .index_text = index_text};
    *index_text = ABP_NO_SPAN;
    loaded->files = abp_index_new(loaded->arena, 0);
    int error = file_walk(directory, visit, &r);
    if (!error && !r.fault)
        return abp_index_sort(&loaded->files);
    loaded->fault =
        abp_format(loaded->arena, "cannot read the corpus: %s", error ? strerror(error) : r.fault);
    return false;
}
