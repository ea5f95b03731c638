/*
 * libabp: seal and sign blueprints and deployments.
 *
 *     abp_artifact *sealed;
 *     if (abp_seal(verifier, ABP_BLUEPRINT, draft, draft_size, result, &sealed) == ABP_OK) {
 *         const char *bytes = abp_artifact_get(sealed, "", &size);
 *         fwrite(bytes, 1, size, stdout);
 *         abp_artifact_free(sealed);
 *     }
 *
 * Both calls end by passing what they made to abp_artifact_open(), so they give only what the
 * verifier accepts, under its limits, support and keys. On ABP_OK the caller owns `*artifact`;
 * otherwise it is NULL, and the result says why, with an offset into the call's own input.
 */
#ifndef ABP_AUTHOR_H
#define ABP_AUTHOR_H

#include "abp.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The size of an Ed25519 private key: 32 random bytes (RFC 8032 §5.1.5). */
#define ABP_PRIVATE_KEY_SIZE 32

/*
 * Gives a draft canonical form and its digest. The draft is JSON in any order and layout, with or
 * without a digest or a byte order mark. Signatures that name another digest are dropped.
 */
ABP_API abp_status abp_seal(abp_verifier *verifier, abp_kind kind, const void *draft, size_t size,
                            abp_result *result, abp_artifact **artifact);

/*
 * Adds a signature to a sealed artifact, in place of any that has the same `key_id`. `created_at`
 * is written as YYYY-MM-DDTHH:MM:SSZ. The library wipes what it derives from `private_key`; wiping
 * that is left to the caller.
 */
ABP_API abp_status abp_sign(abp_verifier *verifier, abp_kind kind, const void *bytes, size_t size,
                            const char *key_id,
                            const unsigned char private_key[ABP_PRIVATE_KEY_SIZE],
                            const char *created_at, abp_result *result, abp_artifact **artifact);

/* Writes the public key that verifies what `private_key` signs. */
ABP_API abp_status abp_public_key(const unsigned char private_key[ABP_PRIVATE_KEY_SIZE],
                                  unsigned char public_key[ABP_KEY_SIZE]);

#ifdef __cplusplus
}
#endif

#endif
