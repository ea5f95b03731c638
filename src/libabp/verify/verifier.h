/* The inside of a verifier, for the rest of the library and for the command. */
#ifndef ABP_VERIFY_VERIFIER_H
#define ABP_VERIFY_VERIFIER_H

#include "artifact/negotiation.h"
#include "verify/result.h"
#include "verify/trust.h"

enum { ABP_ERROR_SIZE = 256 };

struct abp_verifier {
    abp_arena settings; /* holds keys, trust and support, and is never reset */
    abp_limits limits;
    abp_engine engine;
    abp_key_ring ring;
    bool allow_unsigned;
    bool has_time;
    int64_t time; /* in seconds since 1970 */
    abp_trust trust;
    const abp_json *support;
    char error[ABP_ERROR_SIZE];

    /* The last call's work. It points into that call's input, and the public API never reads it. */
    abp_arena work;
    abp_pass pass; /* a refused setting leaves its denial here too, without a subject */
    abp_sealed sealed;
    abp_negotiation negotiation;
};

/*
 * Starts a public call that fills `result`: earlier work ends here. NULL if either handle is, and
 * then the call ends with ABP_BAD_ARGUMENT.
 */
abp_pass *abp_verifier_begin(abp_verifier *verifier, abp_result *result);

/* Ends it with ABP_BAD_ARGUMENT and a constant `reason`. */
abp_status abp_verifier_refuse(abp_verifier *verifier, abp_result *result, const char *reason);

#endif
