/*
 * libabp: a host's import of a blueprint, bound by a deployment.
 *
 *     if (abp_reconcile(verifier, blueprint, blueprint_size, deployment, deployment_size,
 *                       host, host_size, result) == ABP_OK) {
 *         size_t size;
 *         const char *tokens = abp_result_evidence(result, "/effective_bounds/max_tokens", &size);
 *         printf("%.*s\n", (int)size, tokens);
 *     }
 *
 * The result is evidence, not a decision: the host still enforces the effective bounds.
 */
#ifndef ABP_RECONCILE_H
#define ABP_RECONCILE_H

#include "abp.h"

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Takes a host file's "support" as abp_verifier_load_support() does, and its "keys" as
 * abp_verifier_add_key() does. The whole file then serves abp_reconcile() when `host` is NULL. If
 * no support is stated at all, no core field is supported. A second host file is refused.
 */
ABP_API abp_status abp_verifier_load_host(abp_verifier *verifier, const void *text, size_t size);

/*
 * Checks the canonical form, digest, negotiation, structure, portability and signatures of both
 * artifacts, then their binding, any procedure, and the bounds. It stops at the first fault.
 *
 * `host` is the JSON text of a host file: "host_bounds", and optionally "support", "keys",
 * "protected_clamp", "observations" and "procedure". A member that is unknown or of the wrong type
 * is ABP_BAD_ARGUMENT, never a skipped check. So is "max_attestation_age_ms" without a time: that
 * of abp_verifier_set_time(), or else "observations"."now".
 *
 * Every signature must verify, under a key of the host file or of the verifier. With a trust file
 * and no such key, the blueprint's are checked as abp_verify() does. An import that the protocol
 * accepts is ABP_UNMET if the blueprint would be so in abp_verify(); if the deployment is retired,
 * withdrawn, or signed only by keys that count for nothing; or if "observed" is given and lacks a
 * bound tool.
 *
 * The verifier's support applies if the host file has none, and its limits apply to both artifacts.
 *
 * The result's digest, id and signers are the blueprint's. After a failure, abp_result_input()
 * is "blueprint", "deployment" or "host".
 */
ABP_API abp_status abp_reconcile(abp_verifier *verifier, const void *blueprint,
                                 size_t blueprint_size, const void *deployment,
                                 size_t deployment_size, const void *host, size_t host_size,
                                 abp_result *result);

/*
 * After ABP_OK from abp_reconcile(): the canonical JSON at an RFC 6901 pointer into the protocol's
 * evidence record, such as "/clamps/0/field", or NULL if there is none. "" gives the whole record.
 * The `*size` bytes belong to the result until it is filled again or freed, and no NUL ends them.
 */
ABP_API const char *abp_result_evidence(const abp_result *result, const char *pointer,
                                        size_t *size);

#ifdef __cplusplus
}
#endif

#endif
