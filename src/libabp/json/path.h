/* Ways to name a value within a document: RFC 6901 pointers, offsets, and paths for people. */
#ifndef ABP_JSON_PATH_H
#define ABP_JSON_PATH_H

#include "base/buffer.h"
#include "json/value.h"

/* The member called `step`, or the item whose index it spells without leading zeros; or NULL. */
const abp_json *abp_json_step(const abp_json *container, abp_span step);

/* Whether `pointer` is empty or starts with a slash, and has only the escapes ~0 and ~1. */
bool abp_pointer_is_valid(abp_span pointer);

/* The value at `pointer` from `root`; NULL if there is none or the pointer is not valid. */
const abp_json *abp_json_at_pointer(const abp_json *root, abp_span pointer);

/* The source text of that value, as the public API gives it: any argument may be NULL. */
const char *abp_json_source_at(const abp_json *root, const char *pointer, size_t *size);

/* The child of `container` whose source text holds `offset`, or NULL. */
const abp_json *abp_json_child_at(const abp_json *container, size_t offset);

/* The innermost value whose source text holds `offset`; `root` if no other does. */
const abp_json *abp_json_at_offset(const abp_json *root, size_t offset);

/* The child of `parent` that is `value` or holds it, and its position. */
const abp_json *abp_json_toward(const abp_json *parent, const abp_json *value, size_t *index);

/* Appends the way from `root` to `value`, as in ports[0].name. Names are copied unescaped. */
void abp_json_path(abp_buffer *out, const abp_json *root, const abp_json *value);

/* Appends one step of a pointer: a name, or an index if that is ABP_NO_SPAN. */
void abp_pointer_add(abp_buffer *out, abp_span name, size_t index);

/* The pointer from `root` to `value`, which lies within it. */
abp_span abp_json_pointer(abp_arena *arena, const abp_json *root, const abp_json *value);

#endif
