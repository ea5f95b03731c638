/*
 * A scalar's text, read from its place in the source, whose lines end with LF.
 *
 * libfyaml 0.7 finds scalars well, but its own reading of them loses line breaks, cuts characters
 * in half after some escapes, and takes quadratic time over blank lines.
 */
#ifndef ABP_FORMATS_YAML_TEXT_H
#define ABP_FORMATS_YAML_TEXT_H

#include "base/arena.h"

/*
 * The text of a plain scalar, if `quote` is NUL, or of what is between two quotes (YAML 1.2 §7.3).
 * It may borrow `source`. ABP_NO_SPAN if an escape names no Unicode character.
 */
abp_span yaml_flow_text(abp_arena *arena, abp_span source, char quote);

/* For a scalar at the start of `source`: how far into that the character at `text` + `at` lies. */
size_t yaml_trace_text(abp_span source, abp_span text, size_t at);

#endif
