/* What verifying has established about one artifact. A result holds it, and an open artifact too.
 */
#ifndef ABP_RESULT_EVIDENCE_H
#define ABP_RESULT_EVIDENCE_H

#include "artifact/sealed.h"
#include "artifact/signature.h"

enum { ABP_HOST_FACT_COUNT = 10, ABP_MAX_GAPS = 13 };

/* What no verification can establish (protocol §13), in the protocol's order. */
extern const char *const abp_host_facts[ABP_HOST_FACT_COUNT];

/* Why a genuine signature counts for nothing, the gravest last. */
typedef enum abp_lapse { ABP_NO_LAPSE, ABP_KEY_EARLY, ABP_KEY_EXPIRED, ABP_KEY_REVOKED } abp_lapse;

typedef struct abp_signer {
    abp_span id;
    bool verified; /* the signature is genuine, and counts */
    abp_lapse lapse;
    int64_t lapse_time; /* the start or the end of the key's time, whichever it is outside */
    bool is_producer;   /* its key is one that the trust table gives the producer of the id, */
    bool is_named;      /* or the one that `producer.identity` names, if that is another */
    bool names_other_digest;
    unsigned char key[ABP_KEY_SIZE]; /* if it is genuine */
} abp_signer;

/* "is revoked", or when the key's time began or ended. */
const char *abp_lapse_phrase(abp_arena *arena, const abp_signer *signer);

/* The status of such a signature in a report. */
static inline const char *abp_lapse_word(abp_lapse lapse)
{
    return lapse == ABP_KEY_REVOKED ? "revoked" : "expired";
}

/* The rule that a lapse falls under. */
static inline const char *abp_lapse_rule(abp_lapse lapse)
{
    return lapse == ABP_KEY_REVOKED ? "key_revoked" : "key_expired";
}

/* Whether there are any, and all count. */
bool abp_signers_all_count(const abp_signer *signers, size_t count);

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

/* The part of an id before the slash. */
static inline abp_span abp_producer_of(abp_span blueprint_id)
{
    return abp_span_split(&blueprint_id, '/');
}

/* These put their copies into `arena`; check that before believing them. */

/* The identity of an artifact whose digest has matched. */
void abp_evidence_set_identity(abp_evidence *evidence, abp_arena *arena, const abp_sealed *sealed);

/* The state of a deployment that has decoded. */
void abp_evidence_set_state(abp_evidence *evidence, abp_arena *arena, const abp_sealed *deployment);

void abp_evidence_set_signers(abp_evidence *evidence, abp_arena *arena, const abp_signer *signers,
                              size_t count);

abp_evidence abp_evidence_copy(abp_arena *arena, const abp_evidence *evidence);

/* Names one more thing that was not verified. */
void abp_evidence_add_gap(abp_evidence *evidence, const char *name);

/* All that was not verified: the host facts, those gaps and the source. NULL past the last. */
const char *abp_evidence_gap(const abp_evidence *evidence, size_t index);

#endif
