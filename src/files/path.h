/* Making paths, and asking what they lead to. */
#ifndef ABP_FILES_PATH_H
#define ABP_FILES_PATH_H

#include "base/arena.h"

#include <sys/stat.h>

/* `name` under `directory`, as people would write it: no "./" in front, and no doubled slash. */
const char *file_join(abp_arena *arena, const char *directory, const char *name);

/* What follows the last slash, and the directory that comes before it. */
const char *file_name(const char *path);
const char *file_parent(abp_arena *arena, const char *path);

/* `path` without any / or /. at its end. */
const char *file_bare_path(abp_arena *arena, const char *path);

/* Whether two are one file; and whether nothing has written to that between the two looks. */
bool file_is_same(const struct stat *a, const struct stat *b);
bool file_is_unchanged(const struct stat *before, const struct stat *now);

/* 0 if `path`, after symbolic links, is a directory. Otherwise an errno value, such as ENOTDIR. */
int file_check_directory(const char *path);

/* Whether it is one. "-", which stands for standard input, is none. */
bool file_is_directory(const char *path);

#endif
