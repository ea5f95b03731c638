/*
 * Ed25519 keys in DER (RFC 8410). Each has one layout, so reading one needs none of OpenSSL's
 * providers. What these give lies within `der`.
 */
#ifndef ABP_KEYS_DER_H
#define ABP_KEYS_DER_H

#include "base/span.h"

/* A private key of version 1 is these bytes, and then its 32. */
#define ABP_PKCS8_START "\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20"

/* Likewise a public key. */
#define ABP_SPKI_START "\x30\x2a\x30\x05\x06\x03\x2b\x65\x70\x03\x21\x00"

/* A key's two halves, of 32 bytes each. Either is NULL if the file does not hold it. */
typedef struct abp_key_halves {
    const char *private_key;
    const char *public_key;
} abp_key_halves;

/* Whether `der` is one whole SEQUENCE, as a key or a certificate of any algorithm is. */
bool abp_der_is_whole(abp_span der);

/* From a SubjectPublicKeyInfo, or from a PKCS#8 key of either version (RFC 5958). */
abp_key_halves abp_der_read(abp_span der);

#endif
