/*
 * Deriving one document from another.
 *
 * Each function leaves `root` as it is and returns the root of a new, canonical document in the
 * arena, whose text abp_json_canonical() gives without a copy. A node argument lies within `root`.
 * `json` is the text of one value, however spelt. The result is NULL if memory ran out, if `json`
 * is not JSON, or if a node is NULL or of the wrong type, so calls can be chained. Each call takes
 * time in proportion to the whole document.
 */
#ifndef ABP_JSON_EDIT_H
#define ABP_JSON_EDIT_H

#include "json/value.h"

/* The same value, as the root of a canonical document: `root` itself if it is that already. */
const abp_json *abp_json_normalize(abp_arena *arena, const abp_json *root);

/* Replaces `node`, or with ABP_NO_SPAN removes it. */
const abp_json *abp_json_replace(abp_arena *arena, const abp_json *root, const abp_json *node,
                                 abp_span json);

/* Adds or replaces a member of `object`, or with ABP_NO_SPAN removes it if it is there. */
const abp_json *abp_json_set(abp_arena *arena, const abp_json *root, const abp_json *object,
                             abp_span name, abp_span json);

const abp_json *abp_json_append(abp_arena *arena, const abp_json *root, const abp_json *array,
                                abp_span json);

/* Replaces or removes what an RFC 6901 pointer names. Its last step may be a new name, or "-". */
const abp_json *abp_json_set_at(abp_arena *arena, const abp_json *root, abp_span pointer,
                                abp_span json);

/* Removes many nodes at once. They are given in source order. */
const abp_json *abp_json_remove_all(abp_arena *arena, const abp_json *root,
                                    const abp_json *const *nodes, size_t count);

/* Likewise replaces each by its own text, which must be one value with no space around it. */
const abp_json *abp_json_replace_all(abp_arena *arena, const abp_json *root,
                                     const abp_json *const *nodes, const abp_span *texts,
                                     size_t count);

/* The JSON text of a string, to pass as `json`. */
abp_span abp_json_quote(abp_arena *arena, abp_span text);

/*
 * The way back: the value of `original` that has the path of the value at `offset` in `derived`, or
 * the nearest one above it if an edit added that value.
 */
const abp_json *abp_json_origin(const abp_json *original, const abp_json *derived, size_t offset);

#endif
