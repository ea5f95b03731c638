/* The inside of a verifier: settings that its copies share, and working memory of its own. */
#ifndef ABP_VERIFY_VERIFIER_H
#define ABP_VERIFY_VERIFIER_H

#include "demand/demand.h"

enum { ABP_ERROR_SIZE = 256, ABP_KIND_COUNT = 3, ABP_PARTY_COUNT = 3, ABP_IDENTIFIER_SIZE = 513 };

/* What these point to lies in the store, or in one before it. */
typedef struct abp_settings {
    struct abp_store *store; /* NULL until a setting needs memory */
    abp_limits limits;
    abp_engine engine;
    abp_encoding encodings[ABP_KIND_COUNT];
    abp_key_ring ring;
    abp_demands demands;
    abp_buffer accepted; /* of abp_digest */
    const abp_json *support;
    bool has_time;
    bool time_is_clock; /* so it yields to a host file's */
    int64_t time;       /* in seconds since 1970 */
    abp_document host;  /* its root is NULL if none was loaded */

    char parties[ABP_PARTY_COUNT][ABP_IDENTIFIER_SIZE]; /* of a receipt; each may be empty */
} abp_settings;

struct abp_verifier {
    abp_arena work; /* for one call */
    abp_pass pass;
    abp_settings settings;

    /* Why the last setting was refused. */
    char error[ABP_ERROR_SIZE];
    abp_finding refusal;
    abp_arena refusal_memory;
};

/*
 * Starts a public call that fills `result`: earlier work ends here. NULL if either handle is, and
 * then the call ends with ABP_BAD_ARGUMENT.
 */
abp_pass *abp_verifier_begin(abp_verifier *verifier, abp_result *result);

/* What a verifier holds signatures against. It lasts until the next setting. */
static inline abp_vouchers abp_vouchers_of(const abp_settings *settings)
{
    return (abp_vouchers){abp_keys_in(&settings->ring, settings->engine), &settings->demands.trust,
                          .time = settings->has_time ? &settings->time : NULL};
}

/* Why the settings cannot judge an artifact of this kind, as constant text; or NULL. */
const char *abp_settings_fault(const abp_settings *settings, abp_kind kind, bool is_keyed);

/*
 * Memory for settings, which no other verifier sees. The ring, the trust table, the policy and the
 * accepted digests may then be added to. NULL when out of memory.
 */
abp_arena *abp_verifier_own_store(abp_verifier *verifier);

/*
 * Memory for reading one file; NULL when there is none. At the end it is wiped, or else kept for as
 * long as the verifier's own store, which must then exist.
 */
abp_arena *abp_file_store_new(const abp_verifier *verifier);
void abp_file_store_end(abp_verifier *verifier, abp_arena *arena, bool is_kept);

#endif
