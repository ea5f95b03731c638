/*
 * libabp: edit a trust file or a lock.
 *
 *     if (abp_lock_releases(text, size, &release, 1, 0, result) == ABP_OK)
 *         store(abp_result_output(result, &size), size);
 *
 * Each call takes a file's text, which is empty if there is no file yet, and gives the new text
 * through abp_result_output(). It has a note among the findings for each change. If there is none,
 * the text is the same, so doing an edit twice changes nothing. All other values are kept.
 *
 * Text that is not such a file is ABP_BAD_ARGUMENT, and so is an edit that would take the file past
 * its limits. Storing the text in one step, and keeping other writers out, is left to the caller.
 */
#ifndef ABP_EDIT_H
#define ABP_EDIT_H

#include "report.h"

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Gives a producer the keys that a verifier has, as from abp_verifier_load_keys(). A key that the
 * producer has already, under the same id, takes any nbf, exp or revoked that the new one states.
 */
ABP_API abp_status abp_trust_add_keys(const void *text, size_t size, const char *producer,
                                      const abp_verifier *keys, abp_result *result);

/* Revokes those keys, under every producer and id. Their entries stay, to name them in reports. */
ABP_API abp_status abp_trust_revoke_keys(const void *text, size_t size, const abp_verifier *keys,
                                         abp_result *result);

/* Withdraws the release that has this digest. */
ABP_API abp_status abp_trust_withdraw(const void *text, size_t size, const char *digest,
                                      abp_result *result);

/*
 * Sets each id among some open blueprints to exactly those releases. Other ids stay. It is
 * ABP_UNMET, with no output, if a number would get other content, if a release is a rollback, or if
 * an id's highest number would fall. The one option, ABP_ALLOW_ROLLBACK, permits the last two.
 */
ABP_API abp_status abp_lock_releases(const void *text, size_t size,
                                     const abp_artifact *const *releases, size_t count,
                                     unsigned options, abp_result *result);

#ifdef __cplusplus
}
#endif

#endif
