/* Keeping text from an input as text: nothing in it may steer a terminal or hide from a reader. */
#ifndef ABP_CLI_CONSOLE_ESCAPE_H
#define ABP_CLI_CONSOLE_ESCAPE_H

#include "base/buffer.h"

/*
 * Appends `text` as one line. Controls, bidirectional marks and invisible characters become JSON's
 * \u escapes, and bytes that are not UTF-8 become \xNN. Escaping twice changes nothing.
 */
void cli_add_safe(abp_buffer *out, abp_span text);

/* The same, but line breaks and tabs stay. JSON text that goes through this keeps its value. */
void cli_add_safe_lines(abp_buffer *out, abp_span text);

/* One safe line, ended with NUL; "" when out of memory. */
const char *cli_safe(abp_arena *arena, abp_span text);

/* The same for quoting in a message: long text is cut short with an ellipsis. */
const char *cli_excerpt(abp_arena *arena, abp_span text);

#endif
