/* Unpadded base64url (RFC 4648 §5), one spelling per value. libsodium's takes bytes over 0x7F. */
#ifndef ABP_BASE_BASE64URL_H
#define ABP_BASE_BASE64URL_H

#include "base/code.h"
#include "base/span.h"

#define ABP_BASE64URL_SIZE(bytes) (((bytes)*4 + 2) / 3)
#define ABP_BASE64URL_DECODED_SIZE(characters) ((characters)*3 / 4)

/* Writes ABP_BASE64URL_SIZE(size) characters and no NUL. */
void abp_base64url_encode(const void *bytes, size_t size, char *out);

/* Writes at most ABP_BASE64URL_DECODED_SIZE(text.size) bytes. Returns the fault or ABP_NO_CODE. */
abp_code abp_base64url_decode(abp_span text, unsigned char *out);

/* Whether `text` spells exactly `size` bytes. The second also puts them in `out`. */
bool abp_base64url_spells(abp_span text, size_t size);
bool abp_base64url_decode_exactly(abp_span text, unsigned char *out, size_t size);

#endif
