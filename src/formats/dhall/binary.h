/* The standard's binary encoding of expressions, and the semantic hash that rests on it. */
#ifndef ABP_FORMATS_DHALL_BINARY_H
#define ABP_FORMATS_DHALL_BINARY_H

#include "formats/dhall/term.h"

enum { CBOR_BIGNUM = 2, CBOR_NEGATIVE_BIGNUM = 3, CBOR_DECIMAL = 4, CBOR_SELF_DESCRIBED = 55799 };

/* What starts a pin in a multihash: SHA-256, 32 bytes. */
#define DHALL_MULTIHASH "\x12\x20"

/* With `alpha`, every bound variable is renamed to `_`. */
abp_span dhall_encode(dhall *d, const term *expression, bool alpha);

const term *dhall_decode(dhall *d, abp_span encoded);

/* The SHA-256 of some bytes, and that of a closed value's encoded normal form, in hexadecimal. */
const char *dhall_hash_bytes(dhall *d, abp_span bytes);
const char *dhall_hash(dhall *d, const term *value);

const char *dhall_hex(dhall *d, abp_span bytes);

#endif
