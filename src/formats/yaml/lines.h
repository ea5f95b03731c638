/* The matters of layout that are read from the source, because libfyaml gets them wrong. */
#ifndef ABP_FORMATS_YAML_LINES_H
#define ABP_FORMATS_YAML_LINES_H

#include "base/span.h"

/* The size of the run of characters of `set` that starts `text`. */
size_t yaml_run_of(abp_span text, const char *set);

size_t yaml_line_start(abp_span text, size_t offset);

/* How many lines of `text` start with `prefix`. */
size_t yaml_count_lines(abp_span text, const char *prefix);

/*
 * To admit a closing bracket below its key, as JSON is written, libfyaml must be told to check no
 * indentation in flow style. This finds the first line of `node`, after its first line break,
 * that is not indented past `column`, that bracket aside; NULL if there is none.
 */
const char *yaml_find_outdented(abp_span node, size_t column, bool is_collection);

#endif
