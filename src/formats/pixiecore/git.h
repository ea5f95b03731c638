/* Asking Git a question, with no shell in between. */
#ifndef ABP_FORMATS_PIXIECORE_GIT_H
#define ABP_FORMATS_PIXIECORE_GIT_H

#include "formats/pixiecore/source.h"

/*
 * Runs Git on the repository that holds `directory`, whatever the environment names, and gives its
 * standard output, or stops it once that is past `limit` bytes and gives more than `limit`. Returns
 * NULL, or else why it failed.
 */
const char *pixiecore_git(abp_arena *arena, const char *directory, const char *const *arguments,
                          size_t limit, abp_span *output);

/* The same for an answer that is needed whole. A failure is a fault that leaves no verdict. */
bool pixiecore_ask_git(pixiecore_job *job, const char *directory, const char *const *arguments,
                       abp_span *output);

#endif
