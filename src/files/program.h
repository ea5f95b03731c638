/* Running another program, with no shell in between. Nothing else starts one. */
#ifndef ABP_FILES_PROGRAM_H
#define ABP_FILES_PROGRAM_H

#include "base/arena.h"

/* The caller sets the first five. */
typedef struct file_program {
    const char *const *command; /* ended by NULL; the first is looked up in PATH */
    char *const *variables;     /* NULL for this process's own */
    abp_span input;             /* its standard input, as a regular file; ABP_NO_SPAN for ours */
    size_t limit;               /* it is killed once its output is larger */
    bool hears_errors;          /* otherwise they go to our standard error */

    abp_span output;    /* larger than `limit` if it was killed for that */
    const char *errors; /* their start */
    int status;         /* as of waitpid() */
} file_program;

/* Runs it to its end. Returns 0, or an errno value if it could not be started or heard. */
int file_run(abp_arena *arena, file_program *program);

#endif
