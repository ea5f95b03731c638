/*
 * Verifying a receipt against what its receiver expects (protocol §11, §13).
 *
 * A context has the members of the rule `receiving-context`, or is NULL. A pin of the wrong type
 * matches nothing, so a context that was never checked can deny a receipt but not let one through.
 */
#ifndef ABP_FEDERATION_RECEIPT_H
#define ABP_FEDERATION_RECEIPT_H

#include "artifact/envelope.h"

/* The strict check of a context that a user gives, so that no slip in it skips a comparison. */
abp_check abp_context_check;

/* The context's list of the keys that may sign for the envelope's issuer, or NULL. */
const abp_json *abp_receipt_key_list(const abp_json *root, const abp_json *context);

/* For a decoded envelope. Returns the one of `keys` that signed, or NULL with a denial. */
const abp_key *abp_receipt_check(abp_pass *pass, const abp_json *root, const abp_json *context,
                                 const abp_keys *keys);

#endif
