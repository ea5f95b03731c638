/* What the public calls that change an artifact's signers share. */
#ifndef ABP_AUTHOR_SIGNERS_H
#define ABP_AUTHOR_SIGNERS_H

#include "author/made.h"
#include "author/sign.h"

/* Decodes the caller's artifact into `made`, and explains a denial. */
abp_status abp_decode_to_sign(abp_verifier *verifier, abp_kind kind, abp_span bytes, abp_made *made,
                              abp_result *result);

/* Signs it into `*artifact`. `key` is the signer's public one. */
abp_status abp_add_signer(abp_verifier *verifier, abp_made *made, const abp_signing *signing,
                          const abp_key *key, abp_result *result, abp_artifact **artifact);

#endif
