/* Memory for secrets: ours and OpenSSL's, both wiped when they are given back. */
#ifndef ABP_CLI_AUTHORING_SECRET_MEMORY_H
#define ABP_CLI_AUTHORING_SECRET_MEMORY_H

#include "abp/abp.h"

/* Locked against swapping, where the system allows it. It needs sodium_init(). */
extern const abp_allocator cli_secret_allocator;

/*
 * OpenSSL 3.0 frees its copies of a key's PEM and DER without wiping them; after this it wipes all
 * that it frees. False if it is too late, which is after OpenSSL's first allocation.
 */
bool cli_make_openssl_wipe(void);

#endif
