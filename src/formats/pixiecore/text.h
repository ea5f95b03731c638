/* White space and JSON as PixieCore, a JavaScript program, sees them. */
#ifndef ABP_FORMATS_PIXIECORE_TEXT_H
#define ABP_FORMATS_PIXIECORE_TEXT_H

#include "base/buffer.h"
#include "json/value.h"

/* For the %.*s of a format. */
#define PIXIECORE_TEXT(span) (int)(span).size, (span).data

/* White space is ECMAScript's, which takes in U+00A0 and U+FEFF. */
abp_span pixiecore_skip_space(abp_span text);
abp_span pixiecore_trim(abp_span text);

/* Whether `value` is a string with more than white space in it. */
bool pixiecore_is_filled(const abp_json *value);

/* Whether `value` is a list, possibly empty, of nothing but strings. */
bool pixiecore_is_string_list(const abp_json *value);

/* An object's members in JavaScript's order: array indices ascending, then the rest as written. */
abp_index pixiecore_members(abp_arena *arena, const abp_json *object);

/* Writes a value, among other JSON in `out`, as JSON.stringify() does. */
void pixiecore_put_json(abp_buffer *out, const abp_json *value);

/* The same text alone. */
abp_span pixiecore_json(abp_arena *arena, const abp_json *value);

#endif
