#include "files/read.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { UNKNOWN_SIZE_GUESS = 16384 };

static int read_to_limit(abp_arena *arena, int fd, size_t guess, size_t limit, abp_span *bytes)
{
    char *data = NULL;
    size_t size = 0;
    size_t capacity = 0;
    for (ssize_t got = 1; got != 0 && size <= limit;) {
        if (size == capacity) {
            size_t wanted = capacity ? capacity * 2 : guess;
            capacity = (wanted < limit ? wanted : limit) + 1;
            data = abp_arena_grow(arena, data, size, capacity + 1);
        }
        if (!data)
            return ENOMEM;
        got = read(fd, data + size, capacity - size);
        if (got < 0 && errno != EINTR)
            return errno;
        size += got > 0 ? (size_t)got : 0;
        data[size] = '\0';
    }
    *bytes = (abp_span){data, size};
    return 0;
}

static int examine(file_stream *stream, bool regular_only)
{
    struct stat status;
    if (fstat(stream->fd, &status) != 0)
        return errno;
    if (S_ISDIR(status.st_mode))
        return EISDIR;
    stream->is_regular = S_ISREG(status.st_mode);
    stream->size = stream->is_regular ? (size_t)status.st_size : 0;
    return regular_only && !stream->is_regular ? ENOTSUP : 0;
}

int file_open(const char *path, bool regular_only, file_stream *stream)
{
    *stream = (file_stream){.is_standard_input = !regular_only && strcmp(path, "-") == 0};
    stream->fd =
        stream->is_standard_input
            ? STDIN_FILENO
            : open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | (regular_only ? O_NONBLOCK : 0));
    if (stream->fd < 0)
        return errno;
    int error = examine(stream, regular_only);
    if (error)
        file_close(stream);
    return error;
}

void file_close(const file_stream *stream)
{
    if (!stream->is_standard_input)
        close(stream->fd);
}

static int read_path(abp_arena *arena, const char *path, bool regular_only, size_t limit,
                     abp_span *bytes)
{
    file_stream stream;
    int error = file_open(path, regular_only, &stream);
    if (error)
        return error;
    error = read_to_limit(arena, stream.fd, stream.size ? stream.size : UNKNOWN_SIZE_GUESS, limit,
                          bytes);
    file_close(&stream);
    return error;
}

int file_read(abp_arena *arena, const char *path, size_t limit, abp_span *bytes)
{
    return read_path(arena, path, false, limit, bytes);
}

int file_read_regular(abp_arena *arena, const char *path, size_t limit, abp_span *bytes)
{
    return read_path(arena, path, true, limit, bytes);
}
