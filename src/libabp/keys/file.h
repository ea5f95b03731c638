/* Reading a key file, in any form that people have (spec/signatures.md). No denial quotes it. */
#ifndef ABP_KEYS_FILE_H
#define ABP_KEYS_FILE_H

#include "abp/author.h"
#include "keys/ring.h"

/* A default id that lets a key go without one. It is known by its address. */
extern const char abp_no_id[];
#define ABP_NO_ID abp_span_of(abp_no_id)

/* Adds the file's public keys, whose ids point into the pass's arena, `bytes` or `default_id`. */
bool abp_keys_read(abp_pass *pass, abp_span bytes, abp_span default_id, abp_key_ring *ring);

/*
 * The pass's arena is left with copies of the key, so it must be one that is wiped. A key that
 * needs a passphrase, where that is ABP_NO_SPAN, is denied with ABP_NO_CODE.
 */
bool abp_private_key_read(abp_pass *pass, abp_span bytes, abp_span passphrase,
                          unsigned char key[ABP_PRIVATE_KEY_SIZE]);

#endif
