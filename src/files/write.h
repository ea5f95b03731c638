/* Writing files so that a failure harms nothing. Each function returns 0 or an errno value. */
#ifndef ABP_FILES_WRITE_H
#define ABP_FILES_WRITE_H

#include "base/arena.h"

#include <sys/types.h>

/*
 * Replaces `path` in one step, or leaves it as it was. An existing file keeps its permissions, a
 * symbolic link keeps pointing at it, and a device or pipe is written to in place.
 */
int file_replace(abp_arena *arena, const char *path, abp_span bytes);

/* Makes a new file, and gives EEXIST rather than touch one that is there. */
int file_create(const char *path, abp_span bytes, mode_t mode);

typedef struct file_plan {
    const char *path;
    const char *text; /* NULL for a directory */
} file_plan;

/* Makes every entry, in order, or else none; then `*failed` is the path that it could not. */
int file_create_all(const file_plan *entries, size_t count, const char **failed);

#endif
