/* A blueprint's values as people read them. Each result is one safe line in the arena. */
#ifndef ABP_REPORT_PAGE_PHRASE_H
#define ABP_REPORT_PAGE_PHRASE_H

#include "base/buffer.h"
#include "json/value.h"

/*
 * For a literal cell. A name is bare if it has only ASCII letters, digits and "._-/:", and else a
 * JSON string, so that it cannot pass for another or for the words around it. Long text is cut, and
 * then ends with its size.
 */
const char *abp_phrase_name(abp_arena *arena, abp_span name);

/* Likewise as a step of a path, in which a bare dot would start the next. */
const char *abp_phrase_step(abp_arena *arena, abp_span name);

/* For a quote: each run of white space is one space, and it is cut after `most` characters. NULL if
 * nothing is left. */
const char *abp_phrase_prose(abp_arena *arena, abp_span text, size_t most);

/* For a literal cell: a string as a name, and any other value as JSON. */
const char *abp_phrase_value(abp_arena *arena, const abp_json *value);

/* Appends name=value, after a space if `out` is not empty. */
void abp_phrase_add_member(abp_buffer *out, const abp_json *member);

/* Canonical JSON. If it is long, the part shown is where it departs from `other`, if any. */
const char *abp_phrase_json(abp_arena *arena, const abp_json *value, const abp_json *other);

/* One of the protocol's own words, with spaces for underscores. */
const char *abp_phrase_word(abp_arena *arena, abp_span word);

/* A set of types, as "integer or null". `words` are in the order of abp_type_names. */
const char *abp_phrase_types(abp_arena *arena, unsigned types, const char *const *words);

/* "40,000". */
const char *abp_phrase_count(abp_arena *arena, int64_t count);

/* "1 agent" or "1,200 agents". */
const char *abp_phrase_counted(abp_arena *arena, size_t count, const char *noun);

/* "0.25 EUR". */
const char *abp_phrase_cost(abp_arena *arena, int64_t millionths, abp_span currency);

/* A member of `ceilings` in its unit, never rounded: "40,000", "1 min 30.5 s" or "0.25 EUR". */
const char *abp_phrase_ceiling(abp_arena *arena, const abp_json *ceiling);

#endif
