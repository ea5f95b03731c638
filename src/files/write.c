#include "files/write.h"

#include "base/buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAME_TRIES = 100 };

static int write_and_close(int fd, abp_span bytes, bool sync)
{
    int error = 0;
    while (bytes.size && !error) {
        ssize_t written = write(fd, bytes.data, bytes.size);
        if (written >= 0)
            bytes = abp_span_after(bytes, (size_t)written);
        else if (errno != EINTR)
            error = errno;
    }
    if (!error && sync && fsync(fd) != 0)
        error = errno;
    return close(fd) != 0 && !error ? errno : error;
}

int file_create(const char *path, abp_span bytes, mode_t mode)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (fd < 0)
        return errno;
    int error = write_and_close(fd, bytes, true);
    if (error)
        unlink(path);
    return error;
}

static int replace_by_rename(abp_arena *arena, const char *path, abp_span bytes,
                             const struct stat *old)
{
    const char *draft = "";
    int error = EEXIST;
    for (int attempt = 0; error == EEXIST && attempt < NAME_TRIES; attempt++) {
        draft = abp_format(arena, "%s.%ld-%d.tmp", path, (long)getpid(), attempt);
        error = arena->exhausted ? ENOMEM : file_create(draft, bytes, old ? 0600 : 0666);
    }
    if (error)
        return error;
    if ((old && chmod(draft, old->st_mode & 0777) != 0) || rename(draft, path) != 0) {
        error = errno;
        unlink(draft);
    }
    return error;
}

int file_replace(abp_arena *arena, const char *path, abp_span bytes)
{
    struct stat old;
    if (stat(path, &old) != 0)
        return errno == ENOENT ? replace_by_rename(arena, path, bytes, NULL) : errno;
    if (!S_ISREG(old.st_mode)) {
        int fd = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
        return fd < 0 ? errno : write_and_close(fd, bytes, false);
    }
    char target[PATH_MAX];
    return realpath(path, target) ? replace_by_rename(arena, target, bytes, &old) : errno;
}

int file_create_all(const file_plan *entries, size_t count, const char **failed)
{
    for (size_t made = 0; made < count; made++) {
        const file_plan *entry = &entries[made];
        int error = entry->text ? file_create(entry->path, abp_span_of(entry->text), 0666)
                    : mkdir(entry->path, 0777) != 0 ? errno
                                                    : 0;
        if (!error)
            continue;
        *failed = entry->path;
        while (made)
            remove(entries[--made].path);
        return error;
    }
    return 0;
}
