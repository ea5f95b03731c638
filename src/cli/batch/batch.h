/* A run of inputs that one thread checks together, and what there is to print about them. */
#ifndef ABP_CLI_BATCH_BATCH_H
#define ABP_CLI_BATCH_BATCH_H

#include "cli/check/artifact.h"

typedef struct batch_style {
    bool json;
    bool is_many; /* so each valid input gets one line, not all its evidence */
    bool quiet;   /* valid inputs are not listed */
    bool colour_results;
    bool colour_messages;
} batch_style;

typedef struct batch {
    abp_arena arena;
    abp_buffer inputs; /* of cli_input */
    size_t count;
    size_t bytes;
    abp_buffer text;   /* results and messages, in input order */
    abp_buffer pieces; /* of batch_piece: which stream each part of the text is for */
    size_t verdicts[REVIEW_VERDICT_COUNT];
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
void batch_check(batch *b, const cli_checker *checker, abp_arena *scratch,
                 const batch_style *style);

/* Prints what batch_check() left. Returns 0 or the errno value of standard output. */
int batch_print(const batch *b);

#endif
