/*
 * Writing JSON text into a buffer that holds nothing else. Commas are put in as needed:
 *
 *     abp_put_open(&out, '{');
 *     abp_put_text(abp_put_name(&out, "verdict"), "valid");
 *     abp_put_close(&out, '}');
 *
 * Scalars and copied values are canonical. Members that the caller writes stay in the caller's
 * order; abp_put_finish() and abp_json_canonical() sort them. Strings must be UTF-8.
 */
#ifndef ABP_JSON_WRITE_H
#define ABP_JSON_WRITE_H

#include "base/buffer.h"
#include "json/value.h"

void abp_put_open(abp_buffer *out, char bracket);
void abp_put_close(abp_buffer *out, char bracket);

/* These return `out`, for the call that writes the member's value. */
abp_buffer *abp_put_name(abp_buffer *out, const char *name);
abp_buffer *abp_put_name_span(abp_buffer *out, abp_span name);

void abp_put_word(abp_buffer *out, abp_span word); /* which has nothing to escape */
void abp_put_string(abp_buffer *out, abp_span text);
void abp_put_text(abp_buffer *out, const char *text); /* NULL is written as null */
void abp_put_integer(abp_buffer *out, int64_t value);
void abp_put_number(abp_buffer *out, double finite);
void abp_put_bool(abp_buffer *out, bool value);
void abp_put_null(abp_buffer *out);

/* Text that is JSON already. */
void abp_put_raw(abp_buffer *out, abp_span json);

/* A parsed value in RFC 8785 form; NULL is written as null. */
void abp_put_value(abp_buffer *out, const abp_json *value);

/* A denial's subject, as an array of names and indices. */
void abp_put_subject(abp_buffer *out, const abp_denial *denial);

/* Appends `value` for people to edit: source order, two spaces a level, a final line break. */
void abp_put_pretty(abp_buffer *out, const abp_json *value);

/* Parses what was written; append no more after it. NULL if it is not JSON or memory ran out. */
const abp_json *abp_put_finish(const abp_buffer *out);

#endif
