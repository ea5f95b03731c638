#include "files/walk.h"

#include "base/buffer.h"
#include "base/index.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

typedef struct walk {
    file_visitor *visit;
    void *context;
    size_t root_size; /* with the slash that follows the root */
    bool stopped;
} walk;

static int walk_directory(walk *w, const char *path);

static int list_names(const char *path, abp_index *names)
{
    DIR *directory = opendir(path);
    if (!directory)
        return errno;
    const struct dirent *found;
    while (errno = 0, (found = readdir(directory)) != NULL)
        if (strcmp(found->d_name, ".") != 0 && strcmp(found->d_name, "..") != 0)
            abp_index_add(names, abp_arena_copy(names->arena, abp_span_of(found->d_name)), NULL);
    int error = errno;
    closedir(directory);
    return error || abp_index_sort(names) ? error : ENOMEM;
}

static file_type type_of(mode_t mode)
{
    if (S_ISREG(mode))
        return FILE_REGULAR;
    if (S_ISDIR(mode))
        return FILE_DIRECTORY;
    return S_ISLNK(mode) ? FILE_LINK : FILE_OTHER;
}

static void visit_entry(walk *w, const char *path, size_t name_at)
{
    file_entry entry = {path, path + w->root_size, path + name_at, FILE_OTHER, 0};
    struct stat status;
    if (lstat(path, &status) == 0)
        entry.type = type_of(status.st_mode);
    else
        entry.error = errno;
    file_step step = w->visit(w->context, &entry);
    if (step == FILE_CONTINUE && entry.type == FILE_DIRECTORY) {
        entry.error = walk_directory(w, path);
        if (entry.error)
            step = w->visit(w->context, &entry);
    }
    w->stopped |= step == FILE_STOP;
}

static int walk_directory(walk *w, const char *path)
{
    abp_arena arena;
    abp_arena_init(&arena, NULL);
    abp_index names = abp_index_new(&arena, 0);
    abp_buffer child = {.arena = &arena};
    abp_buffer_printf(&child, "%s%s", path, abp_span_ends_with(abp_span_of(path), "/") ? "" : "/");
    size_t name_at = child.size;
    w->root_size = w->root_size ? w->root_size : name_at;
    int error = list_names(path, &names);
    for (size_t i = 0; !error && !w->stopped && i < names.count; i++) {
        child.size = name_at;
        abp_buffer_add_span(&child, names.entries[i].key);
        if (arena.exhausted)
            error = ENOMEM;
        else
            visit_entry(w, abp_buffer_text(&child), name_at);
    }
    abp_arena_free(&arena);
    return error;
}

int file_walk(const char *root, file_visitor *visit, void *context)
{
    walk w = {.visit = visit, .context = context};
    return walk_directory(&w, root);
}
