/*
 * libabp: task envelopes that cross between hosts, in A2A or MCP tasks, and their receipts.
 *
 *     const char *context = "{\"issuer\": \"worker.example\", \"audience\": \"desk.example\"}";
 *     if (abp_verify_receipt(verifier, envelope, size, context, strlen(context), result) == ABP_OK)
 *         remember(abp_result_receipt(result));
 *
 * What abp_result_envelope() and abp_result_task() give may be the input of the next call that
 * fills the same result, so a Task can be unpacked and its receipt verified without a copy.
 */
#ifndef ABP_FEDERATION_H
#define ABP_FEDERATION_H

#include "abp.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The most bytes of a Task, which carries whole artifacts and histories. */
#define ABP_MAX_TASK_SIZE 64000000

typedef enum abp_transport { ABP_A2A = 0, ABP_MCP = 1 } abp_transport;

/* ---- Receipts ------------------------------------------------------------------------------- */

/*
 * Verifies that an envelope ends its task, that one of the receiver's keys signed it, and that it
 * is what the receiver expects. `context` is NULL, or the text of a JSON object with any of:
 *
 *     "issuer", "subject", "audience"     the envelope must name exactly these
 *     "mapping_identity"                  a compatibility_reference must have this identity
 *     "created_after", "created_before"   inclusive limits on the signed time
 *     "prior_receipts"                    an array of what abp_result_receipt() gave before
 *     "keys"                              [{"key_id", "key"}], in addition to the verifier's
 *     "issuer_key_sets"                   such an array for each issuer, in place of all other keys
 *
 * A malformed context, or no key at all for an envelope that decodes, is ABP_BAD_ARGUMENT. Each of
 * "issuer", "subject", "audience" and "prior_receipts" that is left out is listed by
 * abp_result_not_verified().
 */
ABP_API abp_status abp_verify_receipt(abp_verifier *verifier, const void *envelope,
                                      size_t envelope_size, const void *context,
                                      size_t context_size, abp_result *result);

/*
 * Sets the "issuer", "subject" or "audience" that every receipt must name, in place of any
 * context's. An `id` that is NULL ends that.
 */
ABP_API abp_status abp_verifier_expect_party(abp_verifier *verifier, const char *role,
                                             const char *id);

/* After ABP_OK from abp_verify_receipt(): JSON of commitment, task_identity and terminal_state. */
ABP_API const char *abp_result_receipt(const abp_result *result);

/* ---- Carriers ------------------------------------------------------------------------------- */

/*
 * Rebuilds the envelope that a Task of the transport carries, and verifies it as abp_verify() does.
 * The Task's other members are passed over; A2A's is that of version 1.0. Once the envelope is
 * rebuilt, a denial's subject and offset refer to it. With abp_verifier_set_encoding(), any call
 * that takes an envelope takes a Task in the same way.
 */
ABP_API abp_status abp_envelope_from_task(abp_verifier *verifier, abp_transport transport,
                                          const void *task, size_t size, abp_result *result);

/* The canonical envelope that abp_envelope_from_task() rebuilt. Only ABP_OK says it is valid. */
ABP_API const char *abp_result_envelope(const abp_result *result);

/* Verifies an envelope as abp_verify() does, and then lays it out for the transport. */
ABP_API abp_status abp_envelope_to_task(abp_verifier *verifier, abp_transport transport,
                                        const void *envelope, size_t size, abp_result *result);

/*
 * After ABP_OK from abp_envelope_to_task(): JSON of the Task's id, status and metadata. For MCP the
 * caller must add "createdAt", "lastUpdatedAt" and "ttl", of which an envelope says nothing.
 */
ABP_API const char *abp_result_task(const abp_result *result);

/* ---- States ----------------------------------------------------------------------------------
 *
 * Between the protocol's word, such as "canceled", and a transport's: "TASK_STATE_CANCELED" or
 * "cancelled". The text is constant; NULL means that there is no such state on the other side.
 */
ABP_API const char *abp_state_from_transport(abp_transport transport, const char *spelling);
ABP_API const char *abp_state_to_transport(abp_transport transport, const char *state);

#ifdef __cplusplus
}
#endif

#endif
