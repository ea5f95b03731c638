/* The files of a source: listed by walking, never from a seal, and hashed only when asked. */
#ifndef ABP_FORMATS_SOURCE_TREE_H
#define ABP_FORMATS_SOURCE_TREE_H

#include "base/index.h"
#include "files/walk.h"
#include "formats/source/job.h"
#include "json/value.h"

enum {
    SOURCE_MAX_ENTRIES = 20000,   /* met while listing one tree, directories included */
    SOURCE_MAX_BYTES = 256 << 20, /* hashed in one tree */
};

typedef struct source_file {
    const char *root;     /* the directory that a link may not leave */
    const char *relative; /* to that */
    const char *path;
    file_type type;
} source_file;

typedef struct source_tree {
    abp_index files; /* sorted, from keys to source_file */
    size_t entries;
    size_t bytes;
} source_tree;

source_tree source_tree_new(abp_arena *arena);

/*
 * Adds all but directories and a .git at the top, with keys below `prefix`, which may be "". A
 * `root` that is no directory is added under its own name.
 */
bool source_tree_add(source_job *job, source_tree *tree, const char *root, const char *prefix);

/*
 * The JSON that stands for a file in a seal. It is ABP_NO_SPAN for what no seal can cover: a pipe,
 * a device, or a link that leads out, into .git or nowhere.
 */
bool source_tree_value(source_job *job, source_tree *tree, const source_file *file, abp_span *json);

/* The object of all keys and values. It refuses what a blueprint cannot hold. */
const abp_json *source_tree_seal(source_job *job, source_tree *tree, const char *root);

/* The key of the regular file that is the one at `path`, or open as `fd`; or ABP_NO_SPAN. */
abp_span source_tree_find(const source_tree *tree, const char *path);
abp_span source_tree_find_open(const source_tree *tree, int fd);

#endif
