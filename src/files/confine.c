#include "files/confine.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* A real path that is moved one component at a time. The root is its first `top` bytes. */
typedef struct walk {
    char path[PATH_MAX];
    size_t size, top;
    bool is_directory;
    unsigned steps;
} walk;

static int follow(walk *w, abp_span relative);

static void go_up(walk *w)
{
    while (w->path[--w->size] != '/')
        continue;
    w->path[w->size] = '\0';
}

/* realpath() would hide a way through /proc/self/cwd, say, that ends inside only here and now. */
static int follow_link(walk *w)
{
    char target[PATH_MAX];
    ssize_t size = readlink(w->path, target, PATH_MAX);
    if (size < 0)
        return errno;
    go_up(w);
    int error = follow(w, (abp_span){target, (size_t)size});
    return error == ENOENT || error == ENOTDIR ? EXDEV : error;
}

/* In any case, since some file systems ignore case. */
static bool is_git(abp_span name)
{
    return name.size == strlen(".git") && strncasecmp(name.data, ".git", name.size) == 0;
}

static int step(walk *w, abp_span name)
{
    struct stat status;
    if (!w->is_directory)
        return ENOTDIR;
    if (!name.size || abp_span_is(name, "."))
        return 0;
    if (abp_span_is(name, "..")) {
        if (w->size == w->top)
            return EXDEV;
        go_up(w);
        return 0;
    }
    if (is_git(name))
        return EPERM;
    if (++w->steps > FILE_CONFINE_STEPS || w->size + 1 + name.size >= PATH_MAX)
        return ENAMETOOLONG;
    w->path[w->size++] = '/';
    memcpy(w->path + w->size, name.data, name.size);
    w->size += name.size;
    w->path[w->size] = '\0';
    if (lstat(w->path, &status) != 0)
        return errno;
    if (S_ISLNK(status.st_mode))
        return follow_link(w);
    w->is_directory = S_ISDIR(status.st_mode);
    return 0;
}

static int follow(walk *w, abp_span relative)
{
    int error = abp_span_starts_with(relative, "/") ? EXDEV
                : relative.size >= PATH_MAX         ? ENAMETOOLONG
                                                    : 0;
    while (!error && relative.data)
        error = step(w, abp_span_split(&relative, '/'));
    return error;
}

int file_confine(abp_arena *arena, const char *root, abp_span relative, const char **real)
{
    walk w = {.is_directory = true};
    if (memchr(relative.data, '\0', relative.size))
        return ENOENT;
    if (!realpath(root, w.path))
        return errno;
    w.size = w.top = strcmp(w.path, "/") == 0 ? 0 : strlen(w.path);
    int error = follow(&w, relative);
    if (error)
        return error;
    *real = abp_arena_copy(arena, abp_span_of(w.size ? w.path : "/")).data;
    return *real ? 0 : ENOMEM;
}
