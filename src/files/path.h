/* Making paths, and asking whether one is a directory. */
#ifndef ABP_FILES_PATH_H
#define ABP_FILES_PATH_H

#include "base/arena.h"

/* `name` under `directory`, as people would write it: no "./" in front, and no doubled slash. */
const char *file_join(abp_arena *arena, const char *directory, const char *name);

/* 0 if `path`, after symbolic links, is a directory. Otherwise an errno value, such as ENOTDIR. */
int file_check_directory(const char *path);

/* Whether it is one. "-", which stands for standard input, is none. */
bool file_is_directory(const char *path);

#endif
