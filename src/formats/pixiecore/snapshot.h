/*
 * The files that Git tracks, in a commit or in the work tree, with symbolic links followed among
 * them. Only Git's lists and objects are used, so its caches and settings change nothing.
 */
#ifndef ABP_FORMATS_PIXIECORE_SNAPSHOT_H
#define ABP_FORMATS_PIXIECORE_SNAPSHOT_H

#include "formats/pixiecore/source.h"

/* Above the limit of YAML, so that a large file that is no blueprint can be passed over. */
enum { PIXIECORE_LARGEST_TRACKED = 64 << 20 };

typedef struct pixiecore_snapshot {
    pixiecore_job *job;
    const char *top;    /* of the work tree; the paths below start there */
    const char *commit; /* in hexadecimal; NULL for the work tree */
    abp_index tracked;
} pixiecore_snapshot;

/* What a name leads to. */
typedef struct pixiecore_file {
    const char *path;   /* after links, as far as Git tracks them */
    const char *object; /* its content's id in the commit or the index; NULL if it is not tracked */
    bool is_on_disk;    /* and is read from there */
    bool is_repeat;     /* it was reached through a linked directory, and is listed without too */
} pixiecore_file;

/* Fills `tracked`; the other members must be set. */
bool pixiecore_take_snapshot(pixiecore_snapshot *snapshot);

/* NULL if there is no such file. */
pixiecore_file *pixiecore_find_file(const pixiecore_snapshot *snapshot, const char *path);

/* The YAML files under `prefix`, which is empty or ends with a slash, sorted by name within it. */
abp_index pixiecore_list_yaml(const pixiecore_snapshot *snapshot, const char *prefix);

/* Returns NULL, or else why it failed. One that is neither tracked nor on disk reads as empty. */
const char *pixiecore_read_tracked(const pixiecore_snapshot *snapshot, abp_arena *arena,
                                   const pixiecore_file *file, abp_span *bytes);

#endif
