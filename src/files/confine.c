#include "files/confine.h"

#include "base/buffer.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool is_within(const char *path, const char *root)
{
    size_t size = strcmp(root, "/") == 0 ? 0 : strlen(root);
    return strncmp(path, root, size) == 0 && (path[size] == '/' || path[size] == '\0');
}

/* Moves the real path `here` on by one component. */
static int step(char here[PATH_MAX], abp_span name)
{
    char next[PATH_MAX];
    struct stat status;
    if (name.size >= PATH_MAX ||
        snprintf(next, sizeof next, "%s/%.*s", here, (int)name.size, name.data) >= PATH_MAX)
        return ENAMETOOLONG;
    if (lstat(next, &status) != 0)
        return errno;
    if (realpath(next, here))
        return 0;
    return S_ISLNK(status.st_mode) && errno != ENOMEM ? EXDEV : errno;
}

int file_confine(abp_arena *arena, const char *root, abp_span relative, const char **real)
{
    char top[PATH_MAX];
    char here[PATH_MAX];
    if (abp_span_starts_with(relative, "/"))
        return EXDEV;
    if (relative.size >= PATH_MAX)
        return ENAMETOOLONG;
    if (memchr(relative.data, '\0', relative.size))
        return ENOENT;
    if (!realpath(root, top))
        return errno;
    memcpy(here, top, strlen(top) + 1);
    while (relative.data) {
        int error = step(here, abp_span_split(&relative, '/'));
        if (error || !is_within(here, top))
            return error ? error : EXDEV;
    }
    *real = abp_arena_copy(arena, abp_span_of(here)).data;
    return *real ? 0 : ENOMEM;
}

const char *file_join(abp_arena *arena, const char *directory, const char *name)
{
    if (strcmp(directory, ".") == 0)
        return abp_format(arena, "%s", name);
    bool slash = abp_span_ends_with(abp_span_of(directory), "/");
    return abp_format(arena, "%s%s%s", directory, slash ? "" : "/", name);
}
