/* A line on a terminal's standard error that tells how far a long run has come. */
#ifndef ABP_CLI_CONSOLE_PROGRESS_H
#define ABP_CLI_CONSOLE_PROGRESS_H

#include "base/buffer.h"

typedef struct cli_progress {
    bool is_watched; /* set by the caller; without it nothing is shown */
    bool is_shown;
    int64_t shown_at;
} cli_progress;

/* Of a clock that never goes back. */
int64_t cli_milliseconds(void);

/* Rewrites the line, unless it was written a moment ago. */
void cli_progress_show(cli_progress *progress, const char *format, ...) ABP_PRINTF(2, 3);

void cli_progress_erase(cli_progress *progress);

#endif
