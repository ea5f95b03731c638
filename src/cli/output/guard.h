/* Whether -o may replace a file: the library's verdict on its content, and ours on the file. */
#ifndef ABP_CLI_OUTPUT_GUARD_H
#define ABP_CLI_OUTPUT_GUARD_H

#include "cli/console/command.h"

/*
 * Returns CLI_YES if the call's destination may give way to a result that starts with `bytes`, or
 * else CLI_ERROR after a message. `keeps_operand` says that the result holds all that the first
 * operand does. `warnings` gets what there will be to say once the file is replaced.
 */
int output_guard(const cli_call *call, abp_span bytes, bool keeps_operand, abp_buffer *warnings);

/* Refuses to replace the destination, and says what would let it. Returns CLI_ERROR. */
int output_refuse(const cli_call *call, const char *reason);

#endif
