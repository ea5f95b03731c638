/*
 * Canonical form and the digest, the slow way. These believe nothing that the parser noted about
 * canonical form and hash no span of the input, so a fault in either shortcut shows.
 */
#ifndef ABP_FUZZ_SUPPORT_ORACLE_H
#define ABP_FUZZ_SUPPORT_ORACLE_H

#include "artifact/sealed.h"

abp_span fuzz_reencode(abp_arena *arena, const abp_json *value);

/* The digest of an object that is written anew without its evidence members. */
abp_digest fuzz_redigest(abp_arena *arena, const abp_sealed_kind *kind, const abp_json *root);

#endif
