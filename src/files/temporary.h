/* Keeping half-made files from outlasting a process that a signal ends. */
#ifndef ABP_FILES_TEMPORARY_H
#define ABP_FILES_TEMPORARY_H

#include "base/arena.h"

#include <signal.h>
#include <sys/types.h>

/* The signals by which people and supervisors end a process. */
extern const int file_endings[6];

/* For a few short steps that must all happen: signals wait between these two calls. */
sigset_t file_defer_signals(void);
void file_resume_signals(const sigset_t *before);

/*
 * Makes the process's one temporary file, which a signal removes. One of the other calls ends
 * that. Those with a result give 0 or an errno value.
 */
int file_temporary_make(abp_arena *arena, const char *directory, mode_t mode, const char **path,
                        int *fd);
int file_temporary_rename(const char *path, const char *new_path);
int file_temporary_create(const char *path, const char *new_path); /* ESTALE if that exists */
void file_temporary_remove(const char *path);

#endif
