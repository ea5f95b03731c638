/*
 * Replacing a file in one step, or not at all. Each function returns 0 or an errno value.
 *
 * The new bytes go to a temporary file beside it, which a failure or a signal removes. The file
 * keeps its owner and permissions, and links keep pointing at it. A device, a pipe or a name for
 * an open descriptor, such as /dev/stdout, is a stream: it is written to in place.
 */
#ifndef ABP_FILES_REPLACE_H
#define ABP_FILES_REPLACE_H

#include "base/arena.h"

#include <sys/stat.h>

typedef struct file_output {
    abp_arena *arena;
    const char *path; /* after symbolic links */
    bool is_stream;
    bool exists;       /* as a regular file, which `old` describes */
    bool is_read_only; /* by its mode, or for this user */
    struct stat old;
    int held;              /* the old file, open and locked; or -1 */
    int fd;                /* where the bytes go; -1 until there are some */
    const char *temporary; /* the name of `fd`, or NULL */
} file_output;

/*
 * Waits until no other process has the file open in this way. So one that then reads it, and
 * replaces it, undoes nobody's work. Close the output whatever this returns.
 */
int file_output_open(abp_arena *arena, const char *path, file_output *out);

/* The old file's first bytes: up to `limit` + 1, as file_read() gives them. */
int file_output_read_old(const file_output *out, size_t limit, abp_span *bytes);

/* Makes the temporary file. It is EPERM if that cannot get the old one's owner, unless `anyhow`. */
int file_output_start(file_output *out, bool anyhow);

/* Puts what was written to `fd` in place. ESTALE if another program has changed the file since. */
int file_output_commit(file_output *out);

/* Starts, writes and commits. */
int file_output_store(file_output *out, abp_span bytes);

void file_output_close(file_output *out);

/* All of those steps. */
int file_replace(abp_arena *arena, const char *path, abp_span bytes);

#endif
