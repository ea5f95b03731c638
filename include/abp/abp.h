/*
 * libabp: verify Agent Blueprint Protocol artifacts.
 *
 *     abp_verifier *verifier = abp_verifier_new(NULL);
 *     abp_result *result = abp_result_new(NULL);
 *     if (abp_verify(verifier, ABP_BLUEPRINT, bytes, size, result) == ABP_OK)
 *         puts(abp_result_digest(result));
 *     abp_result_free(result);
 *     abp_verifier_free(verifier);
 *
 * A result is evidence about bytes. It grants nothing, and lists what it did not verify.
 *
 * These rules hold in every header here:
 *
 *   - The library keeps no global state, touches no file and never prints or exits.
 *   - A handle serves one thread at a time. It borrows from no argument and from no other handle:
 *     what a call needs later, it copies or keeps alive.
 *   - Bytes come with their size, need no NUL, and may be NULL if that is 0. Text with no size is
 *     UTF-8 and ends with NUL.
 *   - A NULL handle is safe: a status is then ABP_BAD_ARGUMENT, and a result or artifact is empty.
 *   - A call starts by emptying the result that it fills, so give it no text that belongs to that
 *     result. The exceptions are abp_result_envelope() and abp_result_task().
 *   - Enums and sets of words may grow, and abp_finding may gain members at its end. Take a status
 *     that you do not know for "could not tell".
 */
#ifndef ABP_ABP_H
#define ABP_ABP_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define ABP_API __attribute__((visibility("default")))
#else
#define ABP_API
#endif

#define ABP_VERSION "0.2.0"

/* The size of a raw Ed25519 public key. */
#define ABP_KEY_SIZE 32

/* The most bytes of an artifact, and of any file that sets up a verifier. */
#define ABP_MAX_SIZE 5000000

/* Only ABP_OK means yes. ABP_INVALID and ABP_UNMET are verdicts; the rest mean "could not tell". */
typedef enum abp_status {
    ABP_OK = 0,
    ABP_INVALID = 1,       /* the protocol denies the artifact */
    ABP_UNMET = 2,         /* well formed, but not what the caller demands */
    ABP_BAD_ARGUMENT = 3,  /* a NULL handle, a value out of range, or a malformed setting */
    ABP_NO_MEMORY = 4,     /* an allocation failed */
    ABP_CRYPTO_FAILURE = 5 /* a cryptographic library failed, or the two disagreed */
} abp_status;

/* What an input is meant to be. The kind is never guessed. */
typedef enum abp_kind { ABP_BLUEPRINT = 0, ABP_DEPLOYMENT = 1, ABP_ENVELOPE = 2 } abp_kind;

/* How an input is written. That is never guessed either. Only an envelope travels in a Task. */
typedef enum abp_encoding {
    ABP_IN_JSON = 0,
    ABP_IN_CBOR = 1,
    ABP_IN_A2A_TASK = 2,
    ABP_IN_MCP_TASK = 3
} abp_encoding;

/* Who checks the Ed25519 equation. The verdicts are the same; libsodium is faster. */
typedef enum abp_engine { ABP_ENGINE_OPENSSL = 0, ABP_ENGINE_SODIUM = 1 } abp_engine;

/* Replaces malloc and free. It is copied; `context` must outlive the handle that it is given to. */
typedef struct abp_allocator {
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory);
    void *context;
} abp_allocator;

typedef enum abp_severity {
    ABP_NOTE = 0,      /* what was done on the caller's behalf */
    ABP_WARNING = 1,   /* it changes no verdict */
    ABP_ERROR = 2,     /* why nothing could be decided */
    ABP_SHORTFALL = 3, /* a reason for ABP_UNMET */
    ABP_DENIAL = 4     /* a reason for ABP_INVALID */
} abp_severity;

/* Both count from 1, and are 0 where there are no lines. A column counts characters. */
typedef struct abp_place {
    size_t line;
    size_t column;
} abp_place;

/*
 * One thing that a call has to tell. Only the library makes these. Any text but `message` may be
 * NULL. What `message` and `help` quote from an input is escaped, and is never a possible secret.
 */
typedef struct abp_finding {
    abp_severity severity;
    const char *rule;    /* a denial's code, a demand such as "unsigned", or a notice */
    const char *input;   /* where a call has several, as abp_result_input() names them */
    const char *pointer; /* RFC 6901. It has the input's own names, unescaped */
    abp_place place;
    const char *message;
    const char *help;    /* the way out, in words that hold for any program */
    const char *remedy;  /* the same as one word, to which a program can attach its own hint */
    const char *operand; /* what that remedy applies to; spec/report.md lists both */
    const char *name;    /* of the policy's rule that is broken, unescaped */
    size_t file;         /* of several settings of one sort, which is at fault, counted from 0 */
} abp_finding;

typedef struct abp_verifier abp_verifier;
typedef struct abp_result abp_result;
typedef struct abp_artifact abp_artifact;

/* The version of the library in use. The text is constant. */
ABP_API const char *abp_version(void);

/* A few words on a status. The text is constant. */
ABP_API const char *abp_status_text(abp_status status);

/* ---- Verifying ------------------------------------------------------------------------------ */

/*
 * A verifier holds limits, keys, trust and support, and the working memory that it reuses from one
 * input to the next. `allocator` may be NULL. Returns NULL when out of memory; the caller frees it.
 */
ABP_API abp_verifier *abp_verifier_new(const abp_allocator *allocator);
ABP_API void abp_verifier_free(abp_verifier *verifier);

/*
 * Another verifier with the same settings and allocator, such as for another thread. Keys, trust
 * and support are shared, not parsed again, and a later setting changes only the verifier that gets
 * it. Threads may copy one verifier at once, while none is setting it up. NULL when out of memory.
 */
ABP_API abp_verifier *abp_verifier_copy(const abp_verifier *verifier);

/* A result is filled again by each call that takes it. Ownership is as for a verifier. */
ABP_API abp_result *abp_result_new(const abp_allocator *allocator);
ABP_API void abp_result_free(abp_result *result);

/*
 * Checks canonical form, structure, portability, digest, negotiation and signatures, in that order,
 * and stops at the first fault. Then it judges what the verifier demands. `bytes` is read only
 * during the call. This is the fast path: a failure gets one finding with a rule and constant text.
 */
ABP_API abp_status abp_verify(abp_verifier *verifier, abp_kind kind, const void *bytes, size_t size,
                              abp_result *result);

/*
 * Verifies as abp_verify() does, to the same verdict, and spends what it takes to say why: a
 * denial's cause, place and way out, every unmet demand, and any warnings. All other calls that
 * fill a result explain themselves in this way.
 */
ABP_API abp_status abp_explain(abp_verifier *verifier, abp_kind kind, const void *bytes,
                               size_t size, abp_result *result);

/* ---- Reading a result ------------------------------------------------------------------------
 *
 * Text belongs to the result, ends with NUL, and lasts until the result is filled again or freed.
 * What does not apply is NULL or 0.
 */

/* What the call that filled it returned. An empty result gives ABP_BAD_ARGUMENT. */
ABP_API abp_status abp_result_status(const abp_result *result);

/* The findings, in order; NULL past the last. Any status but ABP_OK has at least one. */
ABP_API const abp_finding *abp_result_finding(const abp_result *result, size_t index);

/* The `*size` bytes that a call has written, such as abp_show(). `size` may be NULL. */
ABP_API const char *abp_result_output(const abp_result *result, size_t *size);

/*
 * The recomputed digest, "sha-256:...", once it has matched the one that the artifact declares. An
 * envelope declares none; its digest is the one that its receipt signs.
 */
ABP_API const char *abp_result_digest(const abp_result *result);

/* The release that a blueprint is, or that a deployment binds, once the digest has matched. */
ABP_API const char *abp_result_blueprint_id(const abp_result *result);
ABP_API unsigned long long abp_result_release_number(const abp_result *result);

/* The state of a deployment that has decoded or been imported: "draft", "active" or "retired". */
ABP_API const char *abp_result_lifecycle_state(const abp_result *result);

/* After ABP_OK on a blueprint: canonical JSON of its blueprint_id and content_digest. */
ABP_API const char *abp_result_card(const abp_result *result);

/* How many signatures the artifact carries, after ABP_OK or ABP_UNMET. */
ABP_API size_t abp_result_signer_count(const abp_result *result);

/* The key id that a signature claims. It is untrusted text and may hold NUL; `size` may be NULL. */
ABP_API const char *abp_result_signer_id(const abp_result *result, size_t index, size_t *size);

/*
 * The ABP_KEY_SIZE bytes of the key that verified a signature. NULL if it was not checked, or if
 * the key is revoked or outside its time.
 */
ABP_API const unsigned char *abp_result_signer_key(const abp_result *result, size_t index);

/* What a valid result does not establish, such as "tenancy"; NULL past the last. */
ABP_API const char *abp_result_not_verified(const abp_result *result, size_t index);

/* After any status but ABP_OK: the cause, in one sentence that quotes nothing from the input. */
ABP_API const char *abp_result_message(const abp_result *result);

/*
 * After a call with several inputs has failed: the one at fault, in which the offset counts. It is
 * "blueprint", "deployment", "host", "context", "card", "previous", "trust", "lock", "tools" or
 * "key", or the name of an open artifact among many. NULL means its main input.
 */
ABP_API const char *abp_result_input(const abp_result *result);

/* After ABP_INVALID: the protocol's code, such as "invalid_type" or "ceiling:depth". */
ABP_API const char *abp_result_code(const abp_result *result);

/*
 * After ABP_INVALID: the stage that denied. It is "bytes", "structure", "portability", "digest",
 * "negotiation" or "signatures", and for an import or a receipt also "bind" or "bounds".
 */
ABP_API const char *abp_result_stage(const abp_result *result);

/* After ABP_INVALID: the protocol's subject as a JSON array, such as ["input_ports",0,"name"]. */
ABP_API const char *abp_result_subject(const abp_result *result);

/* After ABP_INVALID: the byte of the input that is closest to the fault, counted from 0. */
ABP_API size_t abp_result_offset(const abp_result *result);

/* ---- Setting up a verifier -------------------------------------------------------------------
 *
 * A call that fails changes and keeps nothing, and abp_verifier_error() says why.
 */

/* Why the last setting was refused, or "". It belongs to the verifier until the next setting. */
ABP_API const char *abp_verifier_error(const abp_verifier *verifier);

/* The same with its place, likely cause and way out; or NULL. It lasts as long. */
ABP_API const abp_finding *abp_verifier_finding(const abp_verifier *verifier);

/*
 * Tightens a decoder limit: "bytes", "depth", "members", "items", "nodes", "string", "key" or
 * "number_lexeme". Each starts at the protocol's maximum and cannot be set above it.
 */
ABP_API abp_status abp_verifier_set_limit(abp_verifier *verifier, const char *name, size_t value);

/* That limit as it stands, or 0 if there is none of this name. */
ABP_API size_t abp_verifier_limit(const abp_verifier *verifier, const char *name);

/*
 * Sets how artifacts and drafts of one kind are written, in every later call; at first it is JSON.
 * Another encoding is turned into canonical JSON, in which the offset of a later denial counts.
 * An open artifact holds that JSON, so to sign its bytes, set ABP_IN_JSON again.
 */
ABP_API abp_status abp_verifier_set_encoding(abp_verifier *verifier, abp_kind kind,
                                             abp_encoding encoding);

/*
 * A new verifier uses ABP_ENGINE_OPENSSL. ABP_ENGINE_SODIUM is ABP_BAD_ARGUMENT if the libsodium
 * in use verifies with the cofactor, as its development branch does.
 */
ABP_API abp_status abp_verifier_set_engine(abp_verifier *verifier, abp_engine engine);

/*
 * Sets the present, in seconds since 1970, as time() gives it. The library reads no clock, so a
 * verifier that lives long needs this before each call that judges an age or a key. While a
 * key has "nbf" or "exp" and no time is set, verifying is ABP_BAD_ARGUMENT.
 */
ABP_API abp_status abp_verifier_set_time(abp_verifier *verifier, long long seconds);

/* The same, but a host file that states its own "now" has ages judged by that. Keys are not. */
ABP_API abp_status abp_verifier_set_clock(abp_verifier *verifier, long long seconds);

/*
 * Adds a public key. Once a verifier has one, every signature must verify and an unsigned artifact
 * is ABP_UNMET. Without keys or trust, signatures are reported but not checked.
 */
ABP_API abp_status abp_verifier_add_key(abp_verifier *verifier, const char *key_id,
                                        const unsigned char key[ABP_KEY_SIZE]);

/*
 * Adds the Ed25519 public keys in a file: a JWK, a JWK Set, PEM, DER, OpenSSH's lines, or a bare
 * key in base64 or hex. `default_id`, which may be NULL, names keys that have no id of their own.
 * A signature counts for nothing if its JWK is "revoked", or is outside its "nbf" and "exp".
 */
ABP_API abp_status abp_verifier_load_keys(abp_verifier *verifier, const void *text, size_t size,
                                          const char *default_id);

/* The same, but if the file has just one key, `id` also takes the place of that key's own id. */
ABP_API abp_status abp_verifier_load_keys_as(abp_verifier *verifier, const void *text, size_t size,
                                             const char *id);

/* Makes any artifact with another digest ABP_UNMET. It replaces the last; NULL ends the demand. */
ABP_API abp_status abp_verifier_expect_digest(abp_verifier *verifier, const char *digest);

/*
 * Lets an artifact with no signature pass although the verifier, or an import's host file, has
 * keys. Trust is not relaxed.
 */
ABP_API abp_status abp_verifier_allow_unsigned(abp_verifier *verifier, bool allow);

/*
 * Adds a trust file, from JSON text:
 *
 *     {"producers": {"com.acme": {"threshold": 2, "keys": [JWK, ...]}},
 *      "pins": {"com.acme/pay": ["sha-256:..."]},
 *      "revoked": {"keys": ["a JWK's x"], "digests": ["sha-256:..."]}}
 *
 * An id with pins must then have one of those digests. Any other needs enough good signatures from
 * its own producer, the part of blueprint_id before the slash, and from any other trusted producer
 * that its producer.identity names. A revoked digest never passes. Otherwise it is ABP_UNMET.
 */
ABP_API abp_status abp_verifier_load_trust(abp_verifier *verifier, const void *text, size_t size);

/* Makes ABP_UNMET any blueprint that a lock does not list. A second lock is refused. */
ABP_API abp_status abp_verifier_load_lock(abp_verifier *verifier, const void *text, size_t size);

/* Adds the rules of a policy. A blueprint that breaks any is ABP_UNMET. */
ABP_API abp_status abp_verifier_load_policy(abp_verifier *verifier, const void *text, size_t size);

/*
 * After the last setting, tells whether together they can judge this kind of artifact. It finds a
 * threshold that no file has the keys for, under which nothing of that producer would pass. It also
 * finds at once what would make each verification ABP_BAD_ARGUMENT: revocations with no producer,
 * pin or key; a key's times without a time; and producers, pins, a lock or a policy for another
 * kind than a blueprint.
 */
ABP_API abp_status abp_verifier_check_settings(abp_verifier *verifier, abp_kind kind);

/*
 * Sets what the host supports, from the JSON text of a host file's "support" member: "revisions",
 * "core_fields", "registry" and "schemas". A new verifier supports revision 1, every core field and
 * the shipped extension registry.
 */
ABP_API abp_status abp_verifier_load_support(abp_verifier *verifier, const void *text, size_t size);

/* ---- Keeping an artifact ------------------------------------------------------------------- */

/*
 * Copies `bytes` and verifies the copy as abp_verify() does. On ABP_OK the caller owns `*artifact`,
 * which uses the verifier's allocator; otherwise it is NULL.
 */
ABP_API abp_status abp_artifact_open(abp_verifier *verifier, abp_kind kind, const void *bytes,
                                     size_t size, abp_result *result, abp_artifact **artifact);
ABP_API void abp_artifact_free(abp_artifact *artifact);

/* Fills `result` again with what verifying found: identity, signers, gaps and warnings. */
ABP_API abp_status abp_artifact_recall(const abp_artifact *artifact, abp_result *result);

/*
 * How negotiation left one of its extensions: "active", "deprecated", "retired", "reserved" or
 * "unregistered". NULL if it has no such extension. The text is constant.
 */
ABP_API const char *abp_artifact_standing(const abp_artifact *artifact, const char *extension);

/*
 * The canonical JSON at an RFC 6901 pointer, such as "/ceilings/max_depth", or NULL if there is
 * none. "" gives the whole artifact. The `*size` bytes belong to the artifact until it is freed,
 * and no NUL ends them.
 */
ABP_API const char *abp_artifact_get(const abp_artifact *artifact, const char *pointer,
                                     size_t *size);

#ifdef __cplusplus
}
#endif

#endif
