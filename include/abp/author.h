/*
 * libabp: seal and sign blueprints and deployments, and write them as JSON or CBOR.
 *
 *     abp_artifact *sealed;
 *     if (abp_seal(verifier, ABP_BLUEPRINT, draft, draft_size, result, &sealed) == ABP_OK) {
 *         const char *bytes = abp_artifact_get(sealed, "", &size);
 *         fwrite(bytes, 1, size, stdout);
 *         abp_artifact_free(sealed);
 *     }
 *
 * A call that makes an artifact ends by verifying it, under the verifier's limits, support and
 * keys. It demands nothing, so what is unsigned or unpinned passes. On ABP_OK the caller owns
 * `*artifact`; otherwise it is NULL, and the result says why, with places in the call's own input.
 */
#ifndef ABP_AUTHOR_H
#define ABP_AUTHOR_H

#include "abp.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The size of an Ed25519 private key: 32 random bytes (RFC 8032 §5.1.5). */
#define ABP_PRIVATE_KEY_SIZE 32

/* The size of such a key as PKCS#8 PEM, with its NUL. */
#define ABP_PRIVATE_KEY_PEM_SIZE 120

/* The most bytes of a draft, which needs room for indentation. */
#define ABP_MAX_DRAFT_SIZE 64000000

typedef struct abp_draft abp_draft;

/* The options of abp_export_key(): one of the first two, to which the third may be added. */
enum { ABP_KEY_AS_JWK = 0, ABP_KEY_AS_PEM = 1, ABP_BARE_KEY_IS_PUBLIC = 2 };

/* ---- Sealing -------------------------------------------------------------------------------- */

/* Outputs a draft to start from, which seals as it stands. `created_at` is as for abp_sign(). */
ABP_API abp_status abp_starter(abp_kind kind, const char *created_at, abp_result *result);

/*
 * Gives a draft canonical form and its digest. The draft is JSON in any order and layout, with or
 * without a digest or a byte order mark. Signatures that name another digest are dropped, each with
 * a warning. After ABP_INVALID the findings are the draft's independent faults, up to 100.
 */
ABP_API abp_status abp_seal(abp_verifier *verifier, abp_kind kind, const void *draft, size_t size,
                            abp_result *result, abp_artifact **artifact);

/*
 * abp_seal() is abp_draft_open() and abp_draft_seal(). The steps between them change the draft, and
 * its faults are still placed in the text that was opened. A step that fails changes nothing.
 */
ABP_API abp_status abp_draft_open(abp_verifier *verifier, abp_kind kind, const void *bytes,
                                  size_t size, abp_result *result, abp_draft **draft);
ABP_API abp_status abp_draft_seal(abp_verifier *verifier, abp_draft *draft, abp_result *result,
                                  abp_artifact **artifact);
ABP_API void abp_draft_free(abp_draft *draft);

/*
 * Opens a blueprint's draft whose schemas are in draft-07 or 2020-12, and rewrites them into the
 * bounded dialect. Each then accepts all that it did, and a finding with the rule "loosened" marks
 * every place where it may accept more. One that is in the dialect already stays as it is. A
 * keyword with a value that JSON Schema forbids, or a reference to nothing, is ABP_INVALID.
 */
ABP_API abp_status abp_draft_open_fitted(abp_verifier *verifier, const void *bytes, size_t size,
                                         abp_result *result, abp_draft **draft);

/* Removes from its schemas the keywords that only describe, such as "title", and notes which. */
ABP_API abp_status abp_draft_strip_annotations(abp_draft *draft, abp_result *result);

/* Numbers a blueprint after `previous`, unless it is further ahead, and dates it. */
ABP_API abp_status abp_draft_follow(abp_draft *draft, const abp_artifact *previous,
                                    const char *created_at, abp_result *result);

/* Makes a deployment bind this release. */
ABP_API abp_status abp_draft_bind(abp_draft *draft, const abp_artifact *blueprint,
                                  abp_result *result);

/* Whether the steps and the seal so far have left out nothing that was typed. */
ABP_API bool abp_draft_is_whole(const abp_draft *draft);

/* ---- Signing -------------------------------------------------------------------------------- */

/*
 * Adds a signature to a sealed artifact, in place of any that has the same `key_id`. A verifier
 * with keys need not have this signer's. `created_at` is written as YYYY-MM-DDTHH:MM:SSZ. The
 * library wipes what it derives from `private_key`; wiping that is left to the caller.
 */
ABP_API abp_status abp_sign(abp_verifier *verifier, abp_kind kind, const void *bytes, size_t size,
                            const char *key_id,
                            const unsigned char private_key[ABP_PRIVATE_KEY_SIZE],
                            const char *created_at, abp_result *result, abp_artifact **artifact);

/*
 * The same in two steps, for a private key that stays elsewhere, such as in a KMS. `jwk` is the
 * signer's public key with its "kid", as abp_export_key() gives it. The first call outputs the
 * bytes to sign with pure Ed25519. The second takes the same arguments and the signature, as its 64
 * bytes or in base64. One that does not verify under `jwk` is ABP_INVALID.
 */
ABP_API abp_status abp_prepare_signature(abp_verifier *verifier, abp_kind kind, const void *bytes,
                                         size_t size, const char *jwk, const char *created_at,
                                         abp_result *result);
ABP_API abp_status abp_attach_signature(abp_verifier *verifier, abp_kind kind, const void *bytes,
                                        size_t size, const char *jwk, const char *created_at,
                                        const void *signature, size_t signature_size,
                                        abp_result *result, abp_artifact **artifact);

/* Removes the signature that has this `key_id`. If there is none, it is ABP_UNMET. */
ABP_API abp_status abp_unsign(abp_verifier *verifier, abp_kind kind, const void *bytes, size_t size,
                              const char *key_id, abp_result *result, abp_artifact **artifact);

/* Why no valid artifact could carry this key id, or NULL. The text is constant. */
ABP_API const char *abp_key_id_fault(const char *key_id);

/* Writes the public key that verifies what `private_key` signs. */
ABP_API abp_status abp_public_key(const unsigned char private_key[ABP_PRIVATE_KEY_SIZE],
                                  unsigned char public_key[ABP_KEY_SIZE]);

/*
 * Reads a private key file: PKCS#8 as PEM or DER, or OpenSSH's. `passphrase` may be NULL, and then
 * an encrypted key is ABP_BAD_ARGUMENT with the remedy "passphrase". Working memory comes from
 * `allocator`, which may be NULL, and is wiped. No finding quotes the file.
 */
ABP_API abp_status abp_read_private_key(const abp_allocator *allocator, const void *text,
                                        size_t size, const void *passphrase, size_t passphrase_size,
                                        unsigned char private_key[ABP_PRIVATE_KEY_SIZE],
                                        abp_result *result);

/* Writes the text of such a file, unencrypted. */
ABP_API abp_status abp_write_private_key(const unsigned char private_key[ABP_PRIVATE_KEY_SIZE],
                                         char pem[ABP_PRIVATE_KEY_PEM_SIZE]);

/*
 * Outputs the public key of any file that abp_verifier_load_keys() or abp_read_private_key() reads;
 * the first five arguments are as for the latter. `key_id` renames the file's one key, or chooses
 * among several, and `default_id` names a key that has no id. Both may be NULL. Several keys give a
 * JWK Set, and a JWK keeps "nbf", "exp" and "revoked". 32 bare bytes could be a private key, which
 * the output would then give away, so they are refused without ABP_BARE_KEY_IS_PUBLIC.
 */
ABP_API abp_status abp_export_key(const abp_allocator *allocator, const void *text, size_t size,
                                  const void *passphrase, size_t passphrase_size,
                                  const char *key_id, const char *default_id, unsigned options,
                                  abp_result *result);

/* ---- Files -----------------------------------------------------------------------------------
 *
 * The first two change the spelling of any value, never the value, and check no digest. They give
 * their bytes through abp_result_output(). JSON may come in any layout, as a draft does.
 */

/* Between ABP_IN_JSON, which is written in canonical form, and ABP_IN_CBOR, within the limits. */
ABP_API abp_status abp_convert(abp_verifier *verifier, abp_encoding from, abp_encoding to,
                               const void *bytes, size_t size, abp_result *result);

/* To canonical JSON, or with `indents` to a layout for editing. It takes a million values. */
ABP_API abp_status abp_canonicalize(abp_verifier *verifier, abp_encoding from, bool indents,
                                    const void *bytes, size_t size, abp_result *result);

/*
 * Outputs the digest by which a registry pins the schema of a critical extension. The schema is
 * JSON in any layout, and one that is not in the bounded dialect is ABP_INVALID.
 */
ABP_API abp_status abp_schema_pin(abp_verifier *verifier, const void *schema, size_t size,
                                  abp_result *result);

/*
 * Whether a file that starts with `old_bytes` may give way to one that starts with `new_bytes`. It
 * is ABP_UNMET if that would lose a key, a draft, a setting or anything else that cannot be made
 * again. With either verdict, each signature that would go is a warning.
 */
ABP_API abp_status abp_check_replacement(const void *old_bytes, size_t old_size,
                                         const void *new_bytes, size_t new_size,
                                         abp_result *result);

#ifdef __cplusplus
}
#endif

#endif
