/* Running another program, with no shell in between. Nothing else starts one. */
#ifndef ABP_FILES_PROGRAM_H
#define ABP_FILES_PROGRAM_H

#include "base/arena.h"

#include <sys/types.h>

typedef struct file_program {
    const char *const *command; /* ended by NULL; the first is looked up in PATH */
    char *const *variables;     /* NULL for this process's own */
    abp_span input;             /* its standard input, as a regular file; ABP_NO_SPAN for ours */
    size_t limit;               /* it is killed once its output is larger */
    bool hears_errors;          /* otherwise they go to our standard error */
    bool is_fed;                /* its standard input is a pipe, in place of `input` */
    bool leads_group;           /* so that all that it starts can be ended with it */

    /* file_run() sets these. */
    abp_span output;    /* larger than `limit` if it was killed for that */
    const char *errors; /* their start */
    int status;         /* as of waitpid() */
} file_program;

enum { FILE_INPUT, FILE_OUTPUT, FILE_ERRORS, FILE_STREAMS };

typedef struct file_child {
    pid_t pid;
    int ends[FILE_STREAMS]; /* ours, or -1. That of a regular file shares the child's position */
} file_child;

/* Returns 0 or an errno value. After 0 the caller must wait for the child, and close its ends. */
int file_start(const file_program *program, file_child *child);
void file_close_end(file_child *child, size_t stream);

/* Runs it to its end. Returns 0, or an errno value if it could not be started or heard. */
int file_run(abp_arena *arena, file_program *program);

#endif
