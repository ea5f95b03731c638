/* Reading whole files, never past a limit. Files are read, not mapped: they may change under us. */
#ifndef ABP_FILES_READ_H
#define ABP_FILES_READ_H

#include "base/arena.h"

#include <sys/stat.h>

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
    struct stat status; /* when it was opened */
} file_stream;

/* Opens a file as the two functions above do. Only after 0 is there anything to close. */
int file_open(const char *path, bool regular_only, file_stream *stream);
void file_close(const file_stream *stream);

/* Reads up to `size` bytes, and waits if the descriptor does not block. At the end `*got` is 0. */
int file_read_some(int fd, void *into, size_t size, size_t *got);

/* Reads what is left, as file_read() does, but tells no witness. */
int file_read_rest(abp_arena *arena, const file_stream *stream, size_t limit, abp_span *bytes);

/* Is told of each whole file that its thread reads, however deep in a format's code that happens.
 */
typedef struct file_witness {
    void (*see)(void *context, const char *path, const struct stat *status, abp_span bytes);
    void *context;
    const struct file_witness *earlier;
} file_witness;

/* The last to be added is the first to be removed. */
void file_add_witness(file_witness *witness);
void file_remove_witness(const file_witness *witness);

#endif
