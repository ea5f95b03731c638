/* The matters of layout that are read from the source, because libfyaml gets them wrong. */
#ifndef ABP_FORMATS_YAML_LINES_H
#define ABP_FORMATS_YAML_LINES_H

#include "base/arena.h"

/*
 * libfyaml 0.7 loses a line break, and appends NUL, where a blank line of a folded scalar precedes
 * a line that is indented by one more space. This folds `lines` again (YAML 1.2 §8.1.3), taking
 * only the indentation and the final line breaks from the `damaged` value.
 */
abp_span yaml_refold(abp_arena *arena, abp_span lines, abp_span damaged);

/*
 * To admit a closing bracket below its key, as JSON is written, libfyaml must be told to check no
 * indentation in flow style. This finds the first line of `node`, after its first line break,
 * that is not indented past `column`, that bracket aside; NULL if there is none.
 */
const char *yaml_find_outdented(abp_span node, size_t column, bool is_collection);

/*
 * libfyaml passes over a directive that no --- follows. This finds one that opens a document which
 * has no such marker, or that ends the text; NULL if there is none.
 */
const char *yaml_find_stray_directive(abp_span text, bool has_marker);

#endif
