/* Canonical form (RFC 8785) as a gate, and as the way to compare values. */
#ifndef ABP_JSON_CANONICAL_H
#define ABP_JSON_CANONICAL_H

#include "json/parse.h"

/* For the wire: parses, and denies text that is not exactly canonical. */
bool abp_json_parse_canonical(abp_pass *pass, abp_span text, const abp_limits *limits,
                              abp_document *document);

/* The canonical text of a value: its own source where that is canonical, or else written anew. */
abp_span abp_json_canonical(abp_arena *arena, const abp_json *value);

/* The same as the protocol's encoder gives it: a value past a limit is denied. */
bool abp_json_encode(abp_pass *pass, const abp_json *value, const abp_limits *limits,
                     abp_span *text);

/* Whether two values are the same JSON, however each is spelt. NULL equals only NULL. */
bool abp_json_equal(abp_arena *arena, const abp_json *a, const abp_json *b);

/*
 * An item of `array` that equals an earlier one, or NULL. With a `key`, that member of each item is
 * compared and returned, and items without it are passed over. Check the arena before believing
 * NULL.
 */
const abp_json *abp_json_find_repeat(abp_arena *arena, const abp_json *array, const char *key);

#endif
