/*
 * How one surface of the runner contract turns a case's input into a result.
 *
 * A surface only translates: it reads the input as leniently as the reference's runner does, calls
 * what the real commands call, and writes down what came back. It holds no protocol rule.
 */
#ifndef ABP_TESTKIT_CONFORMANCE_SURFACE_H
#define ABP_TESTKIT_CONFORMANCE_SURFACE_H

#include "artifact/signature.h"
#include "json/limits.h"
#include "json/write.h"

/* One case. Everything here lasts until its result has been written. */
typedef struct surface_call {
    abp_pass *pass;
    const abp_json *input;  /* an object, not necessarily in canonical form */
    const abp_index *files; /* the corpus: from a path to an abp_span of its bytes */
    abp_buffer *out;        /* the result, an object that is already open */
} surface_call;

/*
 * Either adds the members of the successful projection to `out`, in any order and spelling, and
 * returns true; or returns false with the pass's denial, and what it wrote is dropped. The runner
 * adds `verdict`, `code` and, where the contract pins it, `subject`.
 */
typedef bool surface_run(const surface_call *call);

/* ---- The input shapes that several surfaces share. Each denial has an empty subject. ---- */

/* Denies an input of the wrong shape as invalid_type, and returns false. */
bool surface_deny_shape(abp_pass *pass);

static inline bool surface_is_absent_or(const abp_json *value, abp_json_type type)
{
    return !value || value->type == type;
}

/* A member of the input that must be a string. */
bool surface_text(const surface_call *call, const char *member, abp_span *text);

/* The bytes of the corpus file, with this ending, whose path is the input's `member`. */
bool surface_file(const surface_call *call, const char *member, const char *suffix,
                  abp_span *bytes);

/* The byte source of the input: non_binary, text, base64url or raw_file. */
bool surface_bytes(const surface_call *call, abp_span *bytes);

/* The protocol's limits, tightened by the input's `bounds`. */
bool surface_limits(const surface_call *call, abp_limits *limits);

/* An array of {key_id, key}. NULL, for an absent member, gives no keys. */
bool surface_keys(abp_pass *pass, const abp_json *list, abp_keys *keys);

/* Checks a `support` member, which may be NULL or null, and gives what abp_negotiate() takes. */
bool surface_support(abp_pass *pass, const abp_json *given, const abp_json **support);

/* ---- Spelling cases and results ---- */

/* Adds `"member": true` to the result, and returns true. */
bool surface_affirm(const surface_call *call, const char *member);

/* Decodes base64url as cases may spell it: padding and spare bits are let pass. */
bool surface_base64url(abp_arena *arena, abp_span text, abp_span *bytes);

/* Writes bytes as a string of base64url. */
void surface_put_bytes(abp_buffer *out, abp_span bytes);

#endif
