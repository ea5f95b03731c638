/* Ed25519 verification under the protocol's strict profile (§6), by either engine. */
#ifndef ABP_CRYPTO_ED25519_H
#define ABP_CRYPTO_ED25519_H

#include "abp/abp.h"
#include "base/span.h"

enum { ABP_SIGNATURE_SIZE = 64 };

typedef enum abp_ed25519_outcome {
    ABP_ED25519_VERIFIED,
    ABP_ED25519_REJECTED,
    ABP_ED25519_UNUSABLE_KEY, /* the key breaks the point rule */
    ABP_ED25519_FAILURE,      /* a library failed, or the two disagreed */
} abp_ed25519_outcome;

abp_ed25519_outcome abp_ed25519_verify(abp_engine engine, const unsigned char key[ABP_KEY_SIZE],
                                       const unsigned char signature[ABP_SIGNATURE_SIZE],
                                       abp_span message);

/* Whether R obeys the point rule (canonical, on the curve, not of small order) and S < L. */
bool abp_ed25519_is_strict(const unsigned char signature[ABP_SIGNATURE_SIZE]);

#endif
