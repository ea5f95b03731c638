/* Between a call and the code that reads sources, for the files of this folder. */
#ifndef ABP_CLI_SOURCE_CALL_H
#define ABP_CLI_SOURCE_CALL_H

#include "cli/source/source.h"
#include "formats/source/source.h"

source_job cli_source_job(const cli_call *call, abp_arena *arena);

/* Prints the job's notes and faults, and returns the exit code of work that has `passed` or not. */
int cli_source_tell(const cli_call *call, const source_job *job, bool passed);

int cli_source_load(const cli_call *call, const char *path, source *into);

/* The same for an operand. Flags that ask about a seal or a signature are refused. */
int cli_source_load_operand(const cli_call *call, const char *path, source *into);

#endif
