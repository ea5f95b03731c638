/* Which of an artifact's signatures are checked, under whose keys, and which of them count. */
#ifndef ABP_DEMAND_SIGNERS_H
#define ABP_DEMAND_SIGNERS_H

#include "demand/trust.h"
#include "result/evidence.h"

/* What signatures are held against. It is all borrowed. */
typedef struct abp_vouchers {
    abp_keys given;
    const abp_trust *trust; /* or NULL */
    const int64_t *time;    /* NULL if no key's time is to be judged */
    bool checks_all;        /* even with no key, as the protocol's import does */
    abp_span new_signer;    /* who has just signed, and need not be among the keys */
} abp_vouchers;

/* The ids are borrowed from the artifact. */
typedef struct abp_signers {
    abp_signer at[ABP_MAX_SIGNATURES];
    size_t count;
} abp_signers;

/*
 * Given keys must verify every signature. A producer's keys must verify those of a blueprint that
 * name them; the rest stay unchecked, so that keys can rotate.
 */
bool abp_check_signers(abp_pass *pass, const abp_vouchers *vouchers, const abp_sealed *sealed,
                       abp_signers *signers);

/* The signer of an entry that `key` has verified, or that nothing has if that is NULL. */
abp_signer abp_signer_of(const abp_vouchers *vouchers, const abp_json *entry,
                         const abp_digest *digest, const abp_key *key);

#endif
