/* Reading whole files, never past a limit. Files are read, not mapped: they may change under us. */
#ifndef ABP_FILES_READ_H
#define ABP_FILES_READ_H

#include "base/arena.h"

/*
 * Reads `path`, or standard input for "-", into the arena. It stops at `limit` + 1 bytes, so a size
 * above `limit` means "too large" and an endless input costs no more. A NUL follows the bytes.
 * Returns 0 or an errno value.
 */
int file_read(abp_arena *arena, const char *path, size_t limit, abp_span *bytes);

/* The same for a file that a stranger named: a pipe or device is ENOTSUP, and is not waited for. */
int file_read_regular(abp_arena *arena, const char *path, size_t limit, abp_span *bytes);

/* For reading in pieces. */
typedef struct file_stream {
    int fd;
    bool is_standard_input;
    bool is_regular;
    size_t size; /* of a regular file, when it was opened */
} file_stream;

/* Opens a file as the two functions above do. Only after 0 is there anything to close. */
int file_open(const char *path, bool regular_only, file_stream *stream);
void file_close(const file_stream *stream);

#endif
