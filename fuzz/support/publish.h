/* Releases that a target seals and signs itself, with a few keys that are no secret. */
#ifndef ABP_FUZZ_SUPPORT_PUBLISH_H
#define ABP_FUZZ_SUPPORT_PUBLISH_H

#include "abp/author.h"
#include "support/artifact.h"

#define FUZZ_NOW "2026-11-02T12:00:00Z"

enum { FUZZ_KEY_COUNT = 3 };

/* A JWK's "x" for each key. An input names them as @0, @1 and @2. */
const char *fuzz_key_text(size_t key);
abp_span fuzz_fill_keys(abp_arena *arena, abp_span text);

/*
 * Seals a blueprint, and signs it under each of the first key ids in `signers`, each with the key
 * of its position. A bit of `*signed_by` is then set for each key whose signature stayed. NULL if
 * the draft is denied.
 */
abp_artifact *fuzz_publish(abp_pass *pass, const abp_json *draft, const abp_json *signers,
                           unsigned *signed_by);

abp_span fuzz_bytes_of(const abp_artifact *artifact);

#endif
