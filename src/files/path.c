#include "files/path.h"

#include "base/buffer.h"

#include <errno.h>
#include <sys/stat.h>

const char *file_join(abp_arena *arena, const char *directory, const char *name)
{
    if (strcmp(directory, ".") == 0)
        return abp_format(arena, "%s", name);
    bool slash = abp_span_ends_with(abp_span_of(directory), "/");
    return abp_format(arena, "%s%s%s", directory, slash ? "" : "/", name);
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
