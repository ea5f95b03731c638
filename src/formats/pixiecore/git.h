/* Asking Git a question, with no shell in between. */
#ifndef ABP_FORMATS_PIXIECORE_GIT_H
#define ABP_FORMATS_PIXIECORE_GIT_H

#include "base/buffer.h"

/*
 * Runs Git in `directory` and gives its standard output, or stops it once that is past `limit`
 * bytes and gives more than `limit`. Returns NULL, or else why it failed.
 */
const char *pixiecore_git(abp_arena *arena, const char *directory, const char *const *arguments,
                          size_t limit, abp_span *output);

#endif
