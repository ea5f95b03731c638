/* Sealing and signing mutated artifacts again, and what must hold of any artifact's verdict. */
#ifndef ABP_FUZZ_SUPPORT_ARTIFACT_H
#define ABP_FUZZ_SUPPORT_ARTIFACT_H

#include "artifact/signature.h"
#include "support/harness.h"
#include "support/mutator.h"
#include "verify/verifier.h"

/* The one key that the fuzzers sign with. It is no secret. */
const abp_key *fuzz_key(void);

/* The text of an entry by that key. */
abp_span fuzz_sign(abp_arena *arena, const char *purpose, const abp_digest *digest);

/* With the right digest, and now and then a good signature; `root` itself if it is no object. */
const abp_json *fuzz_reseal(fuzz_dice *dice, const abp_sealed_kind *kind, const abp_json *root);

/* New handles, which last until fuzz_begin(). */
abp_verifier *fuzz_verifier(abp_pass *pass);
abp_result *fuzz_result(abp_pass *pass);

/* Verifies `text` as `kind`, without a key and then with it under each engine. */
void fuzz_verify(abp_pass *pass, abp_kind kind, abp_span text);

#endif
