/* The flags and the run of a command that takes many inputs. */
#ifndef ABP_CLI_BATCH_RUN_H
#define ABP_CLI_BATCH_RUN_H

#include "cli/batch/batch.h"

extern const cli_flag batch_flag_lines, batch_flag_jobs, batch_flag_quiet, batch_flag_format;

#define BATCH_NO_ARTIFACT "the directory holds no file named *.json or *.cbor"

/* The value of --jobs, or else its default. False, after a message, if it is out of range. */
bool batch_count_jobs(const cli_call *call, bool uses_all_cores, size_t *count);

/* How to print these operands' results. False, after a message, if --jobs is out of range. */
bool batch_plan(const cli_call *call, const char **operands, batch_style *style);

/* Does a job for every input. The client is from cli_client_new(). Returns the exit code. */
int batch_run(const cli_client *client, const char **operands, batch_job job, batch_style style);

#endif
