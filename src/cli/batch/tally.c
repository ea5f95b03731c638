#include "cli/batch/tally.h"

#include <time.h>

enum { PROGRESS_INTERVAL_MS = 100 };

static int64_t milliseconds_now(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void erase(batch_tally *tally)
{
    if (tally->is_shown)
        fputs("\r\033[K", stderr);
    tally->is_shown = false;
}

static void show(batch_tally *tally, const char *end)
{
    const size_t *count = tally->verdicts;
    erase(tally);
    fprintf(stderr, "%zu valid, %zu invalid, %zu unmet, %zu could not be checked%s", count[ABP_OK],
            count[ABP_INVALID], count[ABP_UNMET], count[ABP_BAD_ARGUMENT], end);
    tally->is_shown = true;
}

int batch_tally_print(batch_tally *tally, const batch *b)
{
    if (b->text.size)
        erase(tally);
    int error = batch_print(b);
    for (size_t i = 0; i < BATCH_VERDICTS; i++)
        tally->verdicts[i] += b->verdicts[i];
    if (tally->is_watched &&
        (!tally->is_shown || milliseconds_now() - tally->shown_at >= PROGRESS_INTERVAL_MS)) {
        show(tally, " ...");
        tally->shown_at = milliseconds_now();
    }
    return error;
}

int batch_tally_close(batch_tally *tally)
{
    if (tally->is_watched)
        show(tally, "\n");
    int code = CLI_YES;
    for (int verdict = 0; verdict < BATCH_VERDICTS; verdict++)
        if (tally->verdicts[verdict])
            code = cli_exit_code((abp_status)verdict);
    return code;
}
