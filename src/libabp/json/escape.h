/* Escapes in JSON strings, read and written. */
#ifndef ABP_JSON_ESCAPE_H
#define ABP_JSON_ESCAPE_H

#include "base/span.h"

enum { ABP_ESCAPE_SIZE = 6 };

/* Reads the escape that starts `text`; a surrogate pair is one. Returns its size, or 0 if bad. */
size_t abp_escape_read(abp_span text, uint32_t *code_point);

/* Writes the escape that RFC 8785 §3.2.2.2 demands. Returns its size, or 0 if it demands none. */
size_t abp_escape_write(uint32_t code_point, char out[ABP_ESCAPE_SIZE]);

/* Whether `escape`, which was read as `code_point`, is the one that would be written. */
bool abp_escape_is_canonical(abp_span escape, uint32_t code_point);

#endif
