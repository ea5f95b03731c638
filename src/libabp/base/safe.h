/* Keeping text from an input as text: nothing in it may steer a terminal or hide from a reader. */
#ifndef ABP_BASE_SAFE_H
#define ABP_BASE_SAFE_H

#include "base/buffer.h"

/*
 * Appends `text` as one line. Controls, bidirectional marks and invisible characters become JSON's
 * \u escapes, and bytes that are not UTF-8 become \xNN. Escaping twice changes nothing.
 */
void abp_add_safe(abp_buffer *out, abp_span text);

/* The same, but line breaks and tabs stay. JSON text that goes through this keeps its value. */
void abp_add_safe_lines(abp_buffer *out, abp_span text);

/* One safe line, ended with NUL; "" when out of memory. */
const char *abp_safe(abp_arena *arena, abp_span text);

/* The same for quoting in a message: long text is cut short with an ellipsis. */
const char *abp_excerpt(abp_arena *arena, abp_span text);

/* Appends JSON text in the same way, and ends its line. */
void abp_add_safe_json(abp_buffer *out, abp_span json);

#endif
