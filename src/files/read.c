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

static int read_descriptor(abp_arena *arena, int fd, bool regular_only, size_t limit,
                           abp_span *bytes)
{
    struct stat status;
    if (fstat(fd, &status) != 0)
        return errno;
    if (S_ISDIR(status.st_mode))
        return EISDIR;
    if (S_ISREG(status.st_mode))
        return read_to_limit(arena, fd, (size_t)status.st_size, limit, bytes);
    return regular_only ? ENOTSUP : read_to_limit(arena, fd, UNKNOWN_SIZE_GUESS, limit, bytes);
}

static int read_path(abp_arena *arena, const char *path, bool regular_only, size_t limit,
                     abp_span *bytes)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | (regular_only ? O_NONBLOCK : 0));
    if (fd < 0)
        return errno;
    int error = read_descriptor(arena, fd, regular_only, limit, bytes);
    close(fd);
    return error;
}

int file_read(abp_arena *arena, const char *path, size_t limit, abp_span *bytes)
{
    if (strcmp(path, "-") == 0)
        return read_descriptor(arena, STDIN_FILENO, false, limit, bytes);
    return read_path(arena, path, false, limit, bytes);
}

int file_read_regular(abp_arena *arena, const char *path, size_t limit, abp_span *bytes)
{
    return read_path(arena, path, true, limit, bytes);
}
