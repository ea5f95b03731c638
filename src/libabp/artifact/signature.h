/* A signature entry: a detached JWS with an unencoded payload (RFC 7797; protocol §6). */
#ifndef ABP_ARTIFACT_SIGNATURE_H
#define ABP_ARTIFACT_SIGNATURE_H

#include "crypto/digest.h"
#include "grammar/walk.h"

/* The protocol looks only at the first two. The rest is for what the caller demands. */
typedef struct abp_key {
    abp_span id;
    unsigned char bytes[ABP_KEY_SIZE];
    bool is_revoked;
    bool has_start;
    bool has_end;
    int64_t start; /* its first second */
    int64_t end;   /* the first that is past its time */
} abp_key;

static inline abp_span abp_key_span(const unsigned char bytes[ABP_KEY_SIZE])
{
    return (abp_span){(const char *)bytes, ABP_KEY_SIZE};
}

enum { ABP_MAX_SIGNATURES = 16 };

/* A key that was supplied, but must not verify. */
typedef struct abp_passed_key {
    abp_span id;
    const char *reason; /* constant */
    bool is_ed25519;    /* and only marked for another use, so it has bytes */
    unsigned char bytes[ABP_KEY_SIZE];
} abp_passed_key;

/* Borrowed keys, and the engine to use them with. Several keys may share an id. */
typedef struct abp_keys {
    const abp_key *items;
    size_t count;
    abp_engine engine;
    const abp_passed_key *passed_over;
    size_t passed_count;
} abp_keys;

/* Why the key with this id was passed over; NULL if none was. */
const char *abp_keys_excuse(const abp_keys *keys, abp_span id);

/* The entry's shape. The subject is empty, or the one member that is at fault. */
abp_check abp_signature_check;

/* The shape, and then that the entry was made for `purpose`. */
bool abp_signature_check_for(abp_pass *pass, const abp_json *entry, const char *purpose);

/* For a `signatures` array: no two entries, however malformed, name the same key id. */
abp_check abp_check_signers_differ;

/* The text of a signed attribute, such as ABP_M_KEY_ID; ABP_NO_SPAN if there is none. */
abp_span abp_signature_attribute(const abp_json *entry, const char *name);

/* Whether a signature entry names a digest other than `digest`. */
bool abp_signature_is_stale(const abp_json *entry, const abp_digest *digest);

/* The bytes that are signed, from the entry's `protected` and `signed_attributes`. */
abp_span abp_signing_input(abp_arena *arena, const abp_json *entry);

/*
 * Verifies a well-shaped entry. Returns the key that did, or NULL with a denial. If no key
 * has the entry's id, the denial's choices are the ids that there are.
 */
const abp_key *abp_signature_verify(abp_pass *pass, const abp_json *entry, const abp_keys *keys);

/* The same, and then that the entry names `digest`. Only this much makes a signature evidence. */
const abp_key *abp_signature_verify_for(abp_pass *pass, const abp_json *entry, const abp_keys *keys,
                                        const abp_digest *digest);

#endif
