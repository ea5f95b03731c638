/* From any key file to the text of its public keys. */
#ifndef ABP_KEYS_EXPORT_H
#define ABP_KEYS_EXPORT_H

#include "keys/file.h"

/* The caller sets the first five, as for abp_export_key(). */
typedef struct abp_export {
    abp_span file;
    abp_span passphrase;
    const char *key_id;
    const char *default_id;
    unsigned options;

    abp_span output;
    const char *warning; /* constant, or NULL */
} abp_export;

/* The remedy for a denial that the caller can mend by asking otherwise; or NULL. */
const char *abp_export_remedy(const abp_denial *denial);

/* Denies as abp_private_key_read() does, and leaves the same in the pass's arena. */
bool abp_keys_export(abp_pass *pass, abp_export *job);

#endif
