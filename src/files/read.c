#include "files/read.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

enum { UNKNOWN_SIZE_GUESS = 16384 };

static _Thread_local const file_witness *latest_witness;

void file_add_witness(file_witness *witness)
{
    witness->earlier = latest_witness;
    latest_witness = witness;
}

void file_remove_witness(const file_witness *witness)
{
    latest_witness = witness->earlier;
}

int file_read_some(int fd, void *into, size_t size, size_t *got)
{
    ssize_t result;
    while ((result = read(fd, into, size)) < 0) {
        if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, -1);
        else if (errno != EINTR)
            break;
    }
    *got = result > 0 ? (size_t)result : 0;
    return result < 0 ? errno : 0;
}

int file_read_rest(abp_arena *arena, const file_stream *stream, size_t limit, abp_span *bytes)
{
    uint64_t guess = stream->status.st_size ? (uint64_t)stream->status.st_size : UNKNOWN_SIZE_GUESS;
    char *data = NULL;
    size_t size = 0;
    size_t capacity = 0;
    for (size_t got = 1; got != 0 && size <= limit;) {
        if (size == capacity) {
            uint64_t wanted = capacity ? (uint64_t)capacity * 2 : guess;
            capacity = (wanted < limit ? (size_t)wanted : limit) + 1;
            data = abp_arena_grow(arena, data, size, capacity + 1);
        }
        if (!data)
            return ENOMEM;
        int error = file_read_some(stream->fd, data + size, capacity - size, &got);
        if (error)
            return error;
        size += got;
        data[size] = '\0';
    }
    *bytes = (abp_span){data, size};
    return 0;
}

static int examine(file_stream *stream, bool regular_only)
{
    if (fstat(stream->fd, &stream->status) != 0)
        return errno;
    if (S_ISDIR(stream->status.st_mode))
        return EISDIR;
    return regular_only && !S_ISREG(stream->status.st_mode) ? ENOTSUP : 0;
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
    error = file_read_rest(arena, &stream, limit, bytes);
    file_close(&stream);
    for (const file_witness *witness = latest_witness; witness && !error;
         witness = witness->earlier)
        witness->see(witness->context, path, &stream.status, *bytes);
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
