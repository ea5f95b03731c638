/* OpenSSH's Ed25519 keys: public lines (RFC 8709 §4), and private files (its PROTOCOL.key). */
#ifndef ABP_KEYS_OPENSSH_H
#define ABP_KEYS_OPENSSH_H

#include "keys/der.h"
#include "keys/ring.h"

/* Whether a text has a public key of any of OpenSSH's types. */
bool abp_openssh_is_public(abp_span text);

/*
 * Adds the key of each line that starts with ssh-ed25519, all under `id`. Other lines are passed
 * over, but finding no key is denied. `text` lies at the end of `file`, in which offsets count.
 */
bool abp_openssh_read_public(abp_pass *pass, abp_span file, abp_span text, abp_span id,
                             abp_key_ring *ring);

/* From the decoded body of an OPENSSH PRIVATE KEY block, within which the halves lie. */
bool abp_openssh_read_private(abp_pass *pass, abp_span body, abp_key_halves *key);

#endif
