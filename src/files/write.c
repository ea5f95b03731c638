#include "files/write.h"

#include "files/path.h"
#include "files/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

int file_write(int fd, abp_span bytes)
{
    while (bytes.size) {
        ssize_t written = write(fd, bytes.data, bytes.size);
        if (written >= 0)
            bytes = abp_span_after(bytes, (size_t)written);
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

/* A drop box cannot be opened, and some file systems sync no directory; neither is a failure. */
int file_sync_parent(abp_arena *arena, const char *path)
{
    int fd = open(file_parent(arena, path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0)
        return 0;
    int error = fsync(fd) != 0 && errno != EINVAL ? errno : 0;
    close(fd);
    return error;
}

static int create(const char *path, abp_span bytes, mode_t mode, bool syncs)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (fd < 0)
        return errno;
    int error = file_write(fd, bytes);
    if (!error && syncs && fsync(fd) != 0)
        error = errno;
    close(fd);
    if (error)
        unlink(path);
    return error;
}

int file_create(const char *path, abp_span bytes)
{
    sigset_t before = file_defer_signals();
    int error = create(path, bytes, 0666, false);
    file_resume_signals(&before);
    return error;
}

int file_need_directory(const char *path)
{
    return mkdir(path, 0777) == 0 ? 0 : errno == EEXIST ? file_check_directory(path) : errno;
}

static int create_file(const file_plan *entry)
{
    return create(entry->path, abp_span_of(entry->text), entry->is_secret ? 0600 : 0666, true);
}

static int create_directory(const file_plan *entry)
{
    return mkdir(entry->path, 0777) == 0 ? 0 : errno;
}

int file_create_all(abp_arena *arena, const file_plan *entries, size_t count, const char **failed)
{
    sigset_t before = file_defer_signals();
    size_t made = 0;
    int error = 0;
    while (!error && made < count) {
        const file_plan *entry = &entries[made];
        error = entry->text ? create_file(entry) : create_directory(entry);
        made += !error;
        error = error ? error : file_sync_parent(arena, entry->path);
        *failed = error ? entry->path : *failed;
    }
    while (error && made)
        remove(entries[--made].path);
    file_resume_signals(&before);
    return error;
}
