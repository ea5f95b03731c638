/* Following a stranger's relative path without leaving a directory. */
#ifndef ABP_FILES_CONFINE_H
#define ABP_FILES_CONFINE_H

#include "base/arena.h"

/* The most names, those of links included, in one path. Linux follows no more links than this. */
enum { FILE_CONFINE_STEPS = 40 };

/*
 * Gives the real path of `relative` under `root`, in the arena. Returns 0 or an errno value, which
 * is EXDEV if the path is absolute or any step of it leaves `root`, by `..` or by a symbolic link.
 * So does a link that is absolute or leads nowhere: on another machine it may lead elsewhere.
 * A way through .git is EPERM: that is no part of a source, and may hold credentials.
 * A path that is too long or has too many steps, as a circle of links has, is ENAMETOOLONG.
 */
int file_confine(abp_arena *arena, const char *root, abp_span relative, const char **real);

#endif
