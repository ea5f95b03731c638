/* Writing bytes, and making new files. Each function returns 0 or an errno value. */
#ifndef ABP_FILES_WRITE_H
#define ABP_FILES_WRITE_H

#include "base/arena.h"

/* Writes all of `bytes`, and waits if the descriptor does not block. */
int file_write(int fd, abp_span bytes);

/* Makes the name `path` outlast a power cut. */
int file_sync_parent(abp_arena *arena, const char *path);

/* Makes a whole file or none, which need not outlast a power cut. EEXIST if there is one. */
int file_create(const char *path, abp_span bytes);

/* Makes a directory, unless there is one. */
int file_need_directory(const char *path);

typedef struct file_plan {
    const char *path;
    const char *text; /* NULL for a directory */
    bool is_secret;   /* only its owner may read the file */
} file_plan;

/*
 * Makes every entry, in order, or else none; then `*failed` is the path that it could not. It gives
 * EEXIST rather than touch what is there.
 */
int file_create_all(abp_arena *arena, const file_plan *entries, size_t count, const char **failed);

#endif
