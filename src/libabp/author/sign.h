/* Making a signature entry (protocol §6), and putting it into a sealed artifact. */
#ifndef ABP_AUTHOR_SIGN_H
#define ABP_AUTHOR_SIGN_H

#include "abp/author.h"
#include "artifact/sealed.h"

/* Who signs, and when. All of it is borrowed. */
typedef struct abp_signing {
    abp_span key_id;
    const unsigned char *private_key; /* of ABP_PRIVATE_KEY_SIZE bytes */
    abp_span created_at;
    const char
        *signature; /* in place of a private key: the ABP_SIGNATURE_SIZE bytes that it made */
} abp_signing;

/* The entry of `root` that has this key id, or NULL. */
const abp_json *abp_signature_by(const abp_json *root, abp_span key_id);

/* The bytes that the signer signs for `digest`. Check the arena before using them. */
abp_span abp_bytes_to_sign(abp_arena *arena, const abp_signing *signing, const char *purpose,
                           const abp_digest *digest);

/* A canonical entry that signs `digest`. NULL, with the pass stopped, on failure. */
const abp_json *abp_signature_make(abp_pass *pass, const abp_signing *signing, const char *purpose,
                                   const abp_digest *digest);

/*
 * Adds or replaces the signer's entry, and decodes the outcome into `sealed` as a verifier would.
 * A denial's offset is that of a value of the artifact as it was.
 */
bool abp_sign_sealed(abp_pass *pass, const abp_signing *signing, const abp_limits *limits,
                     abp_sealed *sealed);

#endif
