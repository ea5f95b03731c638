/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for F_OFD_SETLKW */
#define _GNU_SOURCE

#include "files/replace.h"

#include "base/buffer.h"
#include "files/path.h"
#include "files/read.h"
#include "files/temporary.h"
#include "files/write.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

/* The older kind of lock ends when any descriptor of its file is closed. */
#ifndef F_OFD_SETLKW
#define F_OFD_SETLKW F_SETLKW
#endif

enum { MOST_LINKS = 40 };

/* ---- Finding the file ---- */

/* The descriptor that a name in /dev/fd stands for, or -1. */
static int descriptor_named(abp_arena *arena, const char *path)
{
    struct stat directory;
    struct stat descriptors;
    const char *name = file_name(path);
    bool is_number = *name && strlen(name) < 10 && !name[strspn(name, "0123456789")];
    return is_number && stat(file_parent(arena, path), &directory) == 0 &&
                   stat("/dev/fd", &descriptors) == 0 && file_is_same(&directory, &descriptors)
               ? (int)strtol(name, NULL, 10)
               : -1;
}

/* realpath() would fail at a link whose file is yet to be made, and would pass a descriptor by. */
static int follow_links(file_output *out, int *descriptor)
{
    for (int links = 0; links <= MOST_LINKS; links++) {
        char target[PATH_MAX];
        *descriptor = descriptor_named(out->arena, out->path);
        ssize_t size = *descriptor < 0 ? readlink(out->path, target, sizeof target - 1) : -1;
        if (size < 0)
            return out->arena->exhausted ? ENOMEM : 0;
        target[size] = '\0';
        const char *base = *target == '/' ? "." : file_parent(out->arena, out->path);
        out->path = file_join(out->arena, base, target);
    }
    return ELOOP;
}

/*
 * This kind of lock outlasts other descriptors of the file, and does not wait for a flock(1) around
 * the command. Where none can be had, the commit still notices a change.
 */
static int lock_and_examine(file_output *out)
{
    out->held = open(out->path, O_RDWR | O_CLOEXEC | O_NOCTTY);
    out->is_read_only = out->held < 0;
    if (out->is_read_only)
        out->held = open(out->path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (out->held < 0)
        return errno;
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    while (fcntl(out->held, F_OFD_SETLKW, &whole) != 0 && errno == EINTR)
        continue;
    return fstat(out->held, &out->old) == 0 ? 0 : errno;
}

/* Whoever had the lock before has put another file in this one's place. */
static int hold(file_output *out)
{
    for (;;) {
        struct stat named;
        int error = lock_and_examine(out);
        if (error || stat(out->path, &named) != 0)
            return error ? error : errno;
        if (file_is_same(&named, &out->old))
            break;
        close(out->held);
    }
    out->exists = true;
    out->is_read_only |= !(out->old.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH));
    return 0;
}

int file_output_open(abp_arena *arena, const char *path, file_output *out)
{
    *out = (file_output){.arena = arena, .path = path, .held = -1, .fd = -1};
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (!exists && errno != ENOENT)
        return errno;
    int descriptor;
    int error = follow_links(out, &descriptor);
    if (error)
        return error;
    out->is_stream = descriptor >= 0 || (exists && !S_ISREG(status.st_mode));
    if (!out->is_stream)
        return exists ? hold(out) : 0;
    out->fd = descriptor >= 0 ? fcntl(descriptor, F_DUPFD_CLOEXEC, 0)
                              : open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    return out->fd < 0 ? errno : 0;
}

int file_output_read_old(const file_output *out, size_t limit, abp_span *bytes)
{
    return file_read_rest(out->arena, &(file_stream){.fd = out->held, .status = out->old}, limit,
                          bytes);
}

/* ---- Writing it ---- */

#ifdef __linux__
#define ACCESS_LIST "system.posix_acl_access"

/* Without its access list, a file's group would get what the list gave to anyone. */
static int copy_access_list(const file_output *out)
{
    char *list = abp_arena_alloc(out->arena, XATTR_SIZE_MAX);
    if (!list)
        return ENOMEM;
    ssize_t size = fgetxattr(out->held, ACCESS_LIST, list, XATTR_SIZE_MAX);
    if (size > 0)
        return fsetxattr(out->fd, ACCESS_LIST, list, (size_t)size, 0) == 0 ? 0 : errno;
    fremovexattr(out->fd, ACCESS_LIST); /* one that the directory gave */
    return 0;
}
#else
#define copy_access_list(out) 0
#endif

static int copy_access(const file_output *out, bool anyhow)
{
    struct stat made;
    if (fstat(out->fd, &made) != 0)
        return errno;
    bool is_owned_alike = made.st_uid == out->old.st_uid && made.st_gid == out->old.st_gid;
    if (!is_owned_alike && fchown(out->fd, out->old.st_uid, out->old.st_gid) != 0 && !anyhow)
        return EPERM;
    int error = copy_access_list(out);
    return error || fchmod(out->fd, out->old.st_mode & 0777) == 0 ? error : errno;
}

int file_output_start(file_output *out, bool anyhow)
{
    if (out->is_stream)
        return 0;
    int error = file_temporary_make(out->arena, file_parent(out->arena, out->path),
                                    out->exists ? 0600 : 0666, &out->temporary, &out->fd);
    return error || !out->exists ? error : copy_access(out, anyhow);
}

static bool is_as_it_was(const file_output *out)
{
    struct stat now;
    return stat(out->path, &now) == 0 ? out->exists && file_is_unchanged(&out->old, &now)
                                      : !out->exists;
}

int file_output_commit(file_output *out)
{
    if (out->is_stream)
        return 0;
    if (fsync(out->fd) != 0)
        return errno;
    if (!is_as_it_was(out))
        return ESTALE;
    int error =
        (out->exists ? file_temporary_rename : file_temporary_create)(out->temporary, out->path);
    if (error)
        return error;
    out->temporary = NULL;
    return file_sync_parent(out->arena, out->path);
}

void file_output_close(file_output *out)
{
    if (out->temporary)
        file_temporary_remove(out->temporary);
    if (out->fd >= 0)
        close(out->fd);
    if (out->held >= 0)
        close(out->held);
}

int file_output_store(file_output *out, abp_span bytes)
{
    int error = file_output_start(out, false);
    error = error ? error : file_write(out->fd, bytes);
    return error ? error : file_output_commit(out);
}

int file_replace(abp_arena *arena, const char *path, abp_span bytes)
{
    file_output out;
    int error = file_output_open(arena, path, &out);
    error = error ? error : file_output_store(&out, bytes);
    file_output_close(&out);
    return error;
}
