/* Results to standard output, and messages to standard error. */
#ifndef ABP_CLI_CONSOLE_PRINT_H
#define ABP_CLI_CONSOLE_PRINT_H

#include "base/finding.h"
#include "cli/console/command.h"

#include <stdio.h>

/* Whether `stream` is a terminal and NO_COLOR is unset or empty. */
bool cli_has_colour(FILE *stream);

/* Text from an input, such as a file's name, made safe to print. */
static inline const char *cli_safe(abp_arena *arena, const char *text)
{
    return abp_safe(arena, abp_span_of(text));
}

/* Prints a finding with its hint, unless memory has run out: it would not be true. */
void cli_say(const cli_call *call, const abp_finding *finding);

/* Prints "input: error: message" with `help`, and returns CLI_ERROR. Either may be NULL. */
int cli_advise(const cli_call *call, const char *input, const char *message, const char *help);

/* Prints "input: error: ..." and returns CLI_ERROR. `input` may be NULL. */
int cli_fail(const cli_call *call, const char *input, const char *format, ...) ABP_PRINTF(3, 4);

/* The same for a failure of the library, which is no fault of any input. */
int cli_fail_status(const cli_call *call, abp_status status);

/* Prints "input: warning: ...". */
void cli_warn(const cli_call *call, const char *input, const char *format, ...) ABP_PRINTF(3, 4);

/*
 * These print a result and return CLI_YES, or CLI_ERROR if memory has run out or writing failed.
 * cli_print() takes text that is safe already. cli_print_json() takes any JSON text, escapes what
 * could hide in it, and ends the line, as cli_safe_json() does.
 */
int cli_print(const cli_call *call, abp_span text);
int cli_print_json(const cli_call *call, abp_span json);
abp_span cli_safe_json(abp_arena *arena, abp_span json);

/* Writes past the stream's buffer, which nothing uses. Returns 0 or an errno value. */
int cli_write(FILE *stream, abp_span bytes);

/* The exit code after writing to standard output gave `error`; says so if that is not 0. */
int cli_written(const cli_call *call, int error);

#endif
