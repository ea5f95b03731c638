/* An envelope in a verifier and its result: what verifying one and verifying its receipt share. */
#ifndef ABP_VERIFY_ENVELOPE_H
#define ABP_VERIFY_ENVELOPE_H

#include "artifact/envelope.h"
#include "verify/verify.h"

/* Decodes it and gives the result its digest. Returns its root, or NULL with the pass stopped. */
const abp_json *abp_open_envelope(abp_verifier *verifier, abp_inspection *inspection,
                                  abp_result *result);

/* Without keys this is the protocol's decode, which leaves a receipt unchecked. */
bool abp_check_envelope(abp_verifier *verifier, abp_inspection *inspection, abp_result *result);

/*
 * Records the signer, and all that was not verified. `key` is the one that authenticated the
 * receipt and `context` what the receipt was compared with; either may be NULL.
 */
void abp_record_envelope(const abp_verifier *verifier, abp_result *result, const abp_json *root,
                         const abp_key *key, const abp_json *context);

#endif
