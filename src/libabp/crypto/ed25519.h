/* Ed25519 under the protocol's strict profile (§6): verifying by either engine, and signing. */
#ifndef ABP_CRYPTO_ED25519_H
#define ABP_CRYPTO_ED25519_H

#include "abp/author.h"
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

/* Whether libsodium accepts signatures that the protocol rejects, and so cannot be the engine. */
bool abp_ed25519_sodium_uses_cofactor(void);

/* Whether R obeys the point rule (canonical, on the curve, not of small order) and S < L. */
bool abp_ed25519_is_strict(const unsigned char signature[ABP_SIGNATURE_SIZE]);

/* These wipe what they derive from `private_key`. False if a library failed. */
bool abp_ed25519_public_key(const unsigned char private_key[ABP_PRIVATE_KEY_SIZE],
                            unsigned char public_key[ABP_KEY_SIZE]);
bool abp_ed25519_sign(const unsigned char private_key[ABP_PRIVATE_KEY_SIZE], abp_span message,
                      unsigned char signature[ABP_SIGNATURE_SIZE]);

#endif
