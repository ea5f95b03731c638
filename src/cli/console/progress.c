#include "cli/console/progress.h"

#include <stdio.h>
#include <time.h>

enum { INTERVAL_MS = 100 };

int64_t cli_milliseconds(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void cli_progress_erase(cli_progress *progress)
{
    if (progress->is_shown)
        fputs("\r\033[K", stderr);
    progress->is_shown = false;
}

void cli_progress_show(cli_progress *progress, const char *format, ...)
{
    if (!progress->is_watched ||
        (progress->is_shown && cli_milliseconds() - progress->shown_at < INTERVAL_MS))
        return;
    cli_progress_erase(progress);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    progress->is_shown = true;
    progress->shown_at = cli_milliseconds();
}
