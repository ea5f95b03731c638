/* Ed25519 public keys as a JWK or a JWK Set (RFC 7517, RFC 8037). */
#ifndef ABP_KEYS_JWK_H
#define ABP_KEYS_JWK_H

#include "keys/ring.h"

#define ABP_PRIVATE_KEY_GIVEN "this is a private key; verifying needs only the public one"

/*
 * Adds the keys of one JWK, or of an object whose `keys` lists them. Their ids point into the text
 * or at `default_id`, which may be ABP_NO_SPAN. Keys of other types or for other uses are passed
 * over, but finding none at all is denied.
 */
bool abp_jwks_read(abp_pass *pass, const abp_json *value, abp_span default_id, abp_key_ring *ring);

/* Whether its member `revoked` is there, and is neither false nor null. */
bool abp_jwk_is_revoked(const abp_json *jwk);

bool abp_jwk_is_passed_over(const abp_json *jwk);

/* A key as a JWK's `x`, ended with NUL. ABP_NO_SPAN when out of memory. */
abp_span abp_key_text(abp_arena *arena, const unsigned char key[ABP_KEY_SIZE]);

/* The JWK that reads back as `key`, whose id is UTF-8 or ABP_NO_SPAN. */
void abp_put_jwk(abp_buffer *out, const abp_key *key);

#endif
