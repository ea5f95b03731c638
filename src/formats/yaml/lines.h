/* The matters of layout that are read from the source, because libfyaml gets them wrong. */
#ifndef ABP_FORMATS_YAML_LINES_H
#define ABP_FORMATS_YAML_LINES_H

#include "base/arena.h"

/* The size of the run of characters of `set` that starts `text`. */
size_t yaml_run_of(abp_span text, const char *set);

size_t yaml_line_start(abp_span text, size_t offset);

/* The | or > and its indicators, if nothing but a comment follows them on `line`; or no span. */
abp_span yaml_find_block_header(abp_span line);

/*
 * A copy of `text` for libfyaml 0.7 to find the structure in, with every offset kept. It would
 * refuse a tab on a blank line, so such a line becomes line breaks. And it would take the siblings
 * of an empty | or > scalar for its text, so that indicator becomes a ~. Tabs after -, ? and :
 * become spaces, since it refuses good ones, and within a ? entry frees memory twice as it does.
 */
abp_span yaml_mend(abp_arena *arena, abp_span text);

/* How many lines of `text` start with `prefix`. */
size_t yaml_count_lines(abp_span text, const char *prefix);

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
