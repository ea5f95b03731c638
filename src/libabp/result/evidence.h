/* What verifying has established about one artifact. A result holds it, and an open artifact too.
 */
#ifndef ABP_RESULT_EVIDENCE_H
#define ABP_RESULT_EVIDENCE_H

#include "artifact/sealed.h"
#include "artifact/signature.h"

enum { ABP_HOST_FACT_COUNT = 10, ABP_MAX_GAPS = 13 };

/* What no verification can establish (protocol §13), in the protocol's order. */
extern const char *const abp_host_facts[ABP_HOST_FACT_COUNT];

typedef struct abp_signer {
    abp_span id;
    bool verified;
    bool is_producer; /* its key is one that the trust table gives the blueprint's producer */
    bool names_other_digest;
    unsigned char key[ABP_KEY_SIZE];
} abp_signer;

static inline void abp_signer_confirm(abp_signer *signer, const abp_key *key)
{
    signer->verified = true;
    memcpy(signer->key, key->bytes, sizeof signer->key);
}

typedef struct abp_evidence {
    abp_kind kind;
    abp_digest digest;
    const char *blueprint_id;
    int64_t release_number;
    const char *lifecycle_state;
    const char *card;
    abp_signer *signers;
    size_t signer_count;
    const char *gaps[ABP_MAX_GAPS]; /* what this adds to the host facts; constant text */
    size_t gap_count;
    bool has_source;     /* it was sealed from one */
    bool source_matched; /* and code that reads files has since compared the two */
} abp_evidence;

/* These put their copies into `arena`; check that before believing them. */

/* The identity of an artifact whose digest has matched. */
void abp_evidence_set_identity(abp_evidence *evidence, abp_arena *arena, const abp_sealed *sealed);

/* The state of a deployment that has decoded. */
void abp_evidence_set_state(abp_evidence *evidence, abp_arena *arena, const abp_sealed *deployment);

/* A signer, not yet verified, for each of `count` entries that follow one another. */
void abp_evidence_set_signers(abp_evidence *evidence, abp_arena *arena, const abp_json *entry,
                              size_t count);

abp_evidence abp_evidence_copy(abp_arena *arena, const abp_evidence *evidence);

/* Names one more thing that was not verified. */
void abp_evidence_add_gap(abp_evidence *evidence, const char *name);

/* All that was not verified: the host facts, those gaps and the source. NULL past the last. */
const char *abp_evidence_gap(const abp_evidence *evidence, size_t index);

#endif
