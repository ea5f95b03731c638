/* Counting verdicts, with a progress line and a closing count where a person is watching. */
#ifndef ABP_CLI_BATCH_TALLY_H
#define ABP_CLI_BATCH_TALLY_H

#include "cli/batch/batch.h"
#include "cli/console/progress.h"

typedef struct batch_tally {
    size_t verdicts[BATCH_VERDICTS];
    cli_progress progress; /* watched if standard error is a terminal, and there are many inputs */
} batch_tally;

/* Prints a checked batch and counts it. Returns as batch_print() does. */
int batch_tally_print(batch_tally *tally, const batch *b);

/* Ends the progress line with the closing count, and returns the highest exit code. */
int batch_tally_close(batch_tally *tally);

#endif
