/* Sealing: from a draft, however it is spelt, to canonical bytes that carry their own digest. */
#ifndef ABP_AUTHOR_SEAL_H
#define ABP_AUTHOR_SEAL_H

#include "abp/author.h"
#include "artifact/sealed.h"

/* Parses a draft as it was typed. */
bool abp_draft_parse(abp_pass *pass, abp_span text, const abp_limits *limits, abp_document *draft);

/*
 * The canonical document that is `draft` with its digest member set to the right value. Nothing is
 * checked and nothing else changes. NULL if `draft` is no object, or memory ran out.
 */
const abp_json *abp_with_digest(abp_arena *arena, const abp_sealed_kind *kind,
                                const abp_json *draft);

/*
 * Sets the digest, drops the signatures that name another, and decodes the outcome as a verifier
 * would; its bytes are sealed->document.text. A denial's offset is that of a value of `draft`.
 */
bool abp_seal_draft(abp_pass *pass, const abp_sealed_kind *kind, const abp_json *draft,
                    const abp_limits *limits, abp_sealed *sealed);

/* Decodes a canonical document that was derived from `original`, and places a denial in that. */
bool abp_decode_derived(abp_pass *pass, const abp_sealed_kind *kind, const abp_json *original,
                        const abp_json *derived, const abp_limits *limits, abp_sealed *sealed);

/* `root` without some of its signature entries, and without the member if no others are left. */
const abp_json *abp_without_signatures(abp_arena *arena, const abp_json *root,
                                       const abp_json *const *entries, size_t count);

#endif
