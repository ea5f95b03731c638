/* A run of inputs that one thread checks together, and what there is to print about them. */
#ifndef ABP_CLI_BATCH_BATCH_H
#define ABP_CLI_BATCH_BATCH_H

#include "cli/settings/input.h"

/* Verdicts are counted by their status, and every error as ABP_BAD_ARGUMENT. */
enum { BATCH_VERDICTS = ABP_BAD_ARGUMENT + 1 };

/* The library's call for each input, which fills the client's result. Threads share `context`. */
typedef struct batch_job {
    void (*call)(const cli_client *client, const cli_input *input, void *context);
    void *context;
    const char
        *if_empty; /* what to say of a directory with no input in it; NULL if that is no fault */
} batch_job;

typedef struct batch_style {
    unsigned format; /* ABP_AS_TEXT, or one whose reports hold their findings */
    bool is_many;    /* so each valid input gets one line, not all its evidence */
    bool quiet;      /* valid inputs are not listed */
    bool colour_results;
    bool colour_messages;
    size_t threads;
} batch_style;

typedef struct batch {
    abp_arena arena;
    abp_buffer inputs; /* of cli_input */
    size_t count;
    size_t bytes;
    abp_buffer text;   /* results and messages, in input order */
    abp_buffer pieces; /* of batch_piece: which stream each part of the text is for */
    size_t verdicts[BATCH_VERDICTS];
} batch;

typedef struct batch_piece {
    FILE *stream;
    size_t size;
} batch_piece;

/* Empties a batch whose arena has been initialised. */
void batch_clear(batch *b);

/* Copies an input into the batch. */
void batch_add(batch *b, cli_input input);

/* Checks every input. `scratch` is the thread's own, and is reset for each. */
void batch_check(batch *b, const cli_client *client, abp_arena *scratch, batch_job job,
                 const batch_style *style);

/* Prints what batch_check() left. Returns 0 or the errno value of standard output. */
int batch_print(const batch *b);

/* Prints the client's result as that of a batch with this one input. Returns the exit code. */
int batch_tell(const cli_client *client, const char *name, const batch_style *style);

#endif
