#include "files/path.h"

#include "base/buffer.h"

#include <errno.h>

const char *file_join(abp_arena *arena, const char *directory, const char *name)
{
    if (strcmp(directory, ".") == 0)
        return abp_format(arena, "%s", name);
    bool slash = abp_span_ends_with(abp_span_of(directory), "/");
    return abp_format(arena, "%s%s%s", directory, slash ? "" : "/", name);
}

const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *file_parent(abp_arena *arena, const char *path)
{
    int size = (int)(file_name(path) - path);
    return size ? abp_format(arena, "%.*s", size, path) : ".";
}

const char *file_bare_path(abp_arena *arena, const char *path)
{
    abp_span bare = abp_span_of(path);
    while (bare.size > 1 && (abp_span_ends_with(bare, "/") || abp_span_ends_with(bare, "/.")))
        bare.size--;
    return abp_format(arena, "%.*s", (int)bare.size, bare.data);
}

bool file_is_same(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

bool file_is_unchanged(const struct stat *before, const struct stat *now)
{
    return file_is_same(before, now) && before->st_size == now->st_size &&
           before->st_ctim.tv_sec == now->st_ctim.tv_sec &&
           before->st_ctim.tv_nsec == now->st_ctim.tv_nsec;
}

int file_check_directory(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return errno;
    return S_ISDIR(status.st_mode) ? 0 : ENOTDIR;
}

bool file_is_directory(const char *path)
{
    return strcmp(path, "-") != 0 && file_check_directory(path) == 0;
}
