/* PEM text (RFC 7468) as people paste it, and the Ed25519 public key in one (RFC 8410). */
#ifndef ABP_VERIFY_PEM_H
#define ABP_VERIFY_PEM_H

#include "base/denial.h"

/* Drops indentation and blank lines, since keys get pasted into YAML and mail. Lines end in LF. */
abp_span abp_pem_unindent(abp_arena *arena, abp_span text);

/* Denies anything but exactly one such key. `text` has less than INT_MAX bytes. */
bool abp_pem_read_public_key(abp_pass *pass, abp_span text, unsigned char key[ABP_KEY_SIZE]);

#endif
