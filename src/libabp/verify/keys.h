/* Reading Ed25519 public keys: JWK and JWK Set (RFC 7517, RFC 8037), and PEM (RFC 8410). */
#ifndef ABP_VERIFY_KEYS_H
#define ABP_VERIFY_KEYS_H

#include "artifact/signature.h"
#include "base/buffer.h"

/*
 * These append abp_key items to `keys`, whose ids point into the text or at `default_id`, which
 * may be ABP_NO_SPAN. Keys of other types are passed over, but finding none at all is denied.
 */

/* The whole text of a key file, within the protocol's byte limit. */
bool abp_keys_read(abp_pass *pass, abp_span text, abp_span default_id, abp_buffer *keys);

/* An array of JWKs. */
bool abp_keys_read_list(abp_pass *pass, const abp_json *list, abp_span default_id,
                        abp_buffer *keys);

static inline abp_keys abp_keys_in(const abp_buffer *keys, abp_engine engine)
{
    return (abp_keys){(const void *)keys->data, keys->size / sizeof(abp_key), engine};
}

#endif
