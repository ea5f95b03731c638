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

#endif
