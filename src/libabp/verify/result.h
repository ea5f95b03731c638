/* The inside of a result: copies of what one verification found. */
#ifndef ABP_VERIFY_RESULT_H
#define ABP_VERIFY_RESULT_H

#include "artifact/sealed.h"
#include "artifact/signature.h"

enum { ABP_HOST_FACT_COUNT = 10, ABP_MAX_GAPS = 13 };

/* What no verification can establish (protocol §13), in the protocol's order. */
extern const char *const abp_host_facts[ABP_HOST_FACT_COUNT];

typedef struct abp_signer {
    abp_span id;
    bool verified;
    bool names_other_digest;
    unsigned char key[ABP_KEY_SIZE];
} abp_signer;

static inline void abp_signer_confirm(abp_signer *signer, const abp_key *key)
{
    signer->verified = true;
    memcpy(signer->key, key->bytes, sizeof signer->key);
}

struct abp_result {
    abp_arena arena;
    abp_arena carried; /* an envelope or task, which may be the input of the next call */
    struct abp_findings {
        abp_digest digest;
        const char *blueprint_id;
        int64_t release_number;
        const char *lifecycle_state;
        const char *card;
        const char *receipt; /* these three are the JSON texts of federation.h */
        const char *envelope;
        const char *task;
        abp_signer *signers;
        size_t signer_count;
        bool valid;
        const char *gaps[ABP_MAX_GAPS]; /* what this result adds to the host facts */
        size_t gap_count;
        const abp_json *evidence; /* the record of an import, in canonical form */
        const char *message;
        abp_code code;
        abp_stage stage;
        const char *subject;
        size_t offset;
    } found;
};

/* A result is filled in this order: clear, any of those below, finish. */
void abp_result_clear(abp_result *result);

/* Copies the identity of an artifact whose digest has matched. */
void abp_result_set_identity(abp_result *result, const abp_sealed *sealed);

/* Copies the state of a deployment that has decoded. */
void abp_result_set_state(abp_result *result, const abp_sealed *deployment);

/* Adds a signer, not yet verified, for each entry. NULL when out of memory. */
abp_signer *abp_result_set_signers(abp_result *result, const abp_json *signatures);

/* Likewise for the one entry of an envelope's receipt. */
abp_signer *abp_result_set_signer(abp_result *result, const abp_json *entry);

/* A copy that outlasts the next clear. It replaces the last one. NULL when out of memory. */
const char *abp_result_carry(abp_result *result, abp_span text);

/* Names one more thing that was not verified. The text must be constant. */
void abp_result_add_gap(abp_result *result, const char *name);

/* The library reads no file, so it names the source of a blueprint that was sealed from one. */
void abp_result_add_source_gap(abp_result *result, const abp_sealed *sealed);

/* For a caller that has since compared the two. */
void abp_result_close_source_gap(abp_result *result);

/*
 * Records the outcome and returns it, or ABP_NO_MEMORY if the result itself ran out. The pass's
 * denial gives the message for ABP_INVALID, ABP_UNMET and ABP_BAD_ARGUMENT.
 */
abp_status abp_result_finish(abp_result *result, abp_status status, const abp_pass *pass);

#endif
