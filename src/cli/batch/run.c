#include "cli/batch/run.h"

#include "cli/batch/feed.h"
#include "files/path.h"

#include <unistd.h>

enum { MOST_JOBS = 256 };

const cli_flag batch_flag_lines = {.name = "--lines", .help = "each line of a file is one input"};
const cli_flag batch_flag_jobs = {.name = "--jobs",
                                  .value = "N",
                                  .help = "how many to run at once (one for each core)",
                                  .letter = 'j'};
const cli_flag batch_flag_quiet = {
    .name = "--quiet", .help = "print only what is not valid", .letter = 'q'};
const cli_flag batch_flag_format = {.name = "--format",
                                    .value = "text|json|github",
                                    .help = "github annotates a pull request (text)"};

static uint64_t count_cores(void)
{
#ifdef _SC_NPROCESSORS_ONLN
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : (uint64_t)(cores < MOST_JOBS ? cores : MOST_JOBS);
#else
    return 1;
#endif
}

bool batch_count_jobs(const cli_call *call, bool uses_all_cores, size_t *count)
{
    uint64_t jobs = uses_all_cores ? count_cores() : 1;
    bool is_usable = cli_number(call, &batch_flag_jobs, 1, MOST_JOBS, &jobs);
    *count = (size_t)jobs;
    return is_usable;
}

bool batch_plan(const cli_call *call, const char **operands, batch_style *style)
{
    *style = (batch_style){
        .format = cli_wants_json(call) ? ABP_AS_JSON : ABP_AS_TEXT,
        .is_many =
            cli_has(call, &batch_flag_lines) || operands[1] || file_is_directory(operands[0]),
        .quiet = cli_has(call, &batch_flag_quiet),
        .colour_results = cli_has_colour(stdout),
        .colour_messages = cli_has_colour(stderr),
    };
    return batch_count_jobs(call, style->is_many, &style->threads);
}

int batch_run(const cli_client *client, const char **operands, batch_job job, batch_style style)
{
    batch_pool *pool = batch_pool_new(client, job, style);
    if (!pool)
        return CLI_ERROR;
    while (*operands &&
           batch_feed(pool, *operands, cli_has(client->call, &batch_flag_lines), job.if_empty))
        operands++;
    return batch_pool_finish(pool);
}
