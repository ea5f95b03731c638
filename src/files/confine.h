/* Following a stranger's relative path without leaving a directory. */
#ifndef ABP_FILES_CONFINE_H
#define ABP_FILES_CONFINE_H

#include "base/arena.h"

/*
 * Gives the real path of `relative` under `root`, in the arena. Returns 0 or an errno value, which
 * is EXDEV if the path is absolute or any step of it leaves `root`, by `..` or by a symbolic link.
 * A link that leads nowhere counts as leaving: on another machine it may lead somewhere.
 */
int file_confine(abp_arena *arena, const char *root, abp_span relative, const char **real);

/* `name` under `directory`, as people would write it: no "./" in front, and no doubled slash. */
const char *file_join(abp_arena *arena, const char *directory, const char *name);

#endif
