#include "cli/batch/tally.h"

static void show(batch_tally *tally, const char *end)
{
    const size_t *count = tally->verdicts;
    cli_progress_show(
        &tally->progress, "%zu valid, %zu invalid, %zu unmet, %zu could not be checked%s",
        count[ABP_OK], count[ABP_INVALID], count[ABP_UNMET], count[ABP_BAD_ARGUMENT], end);
}

int batch_tally_print(batch_tally *tally, const batch *b)
{
    if (b->text.size)
        cli_progress_erase(&tally->progress);
    int error = batch_print(b);
    for (size_t i = 0; i < BATCH_VERDICTS; i++)
        tally->verdicts[i] += b->verdicts[i];
    show(tally, " ...");
    return error;
}

int batch_tally_close(batch_tally *tally)
{
    cli_progress_erase(&tally->progress);
    show(tally, "\n");
    int code = CLI_YES;
    for (int verdict = 0; verdict < BATCH_VERDICTS; verdict++)
        if (tally->verdicts[verdict])
            code = cli_exit_code((abp_status)verdict);
    return code;
}
