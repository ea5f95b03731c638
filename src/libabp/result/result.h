/* The inside of a result: the whole outcome of one call, in copies of its own. */
#ifndef ABP_RESULT_RESULT_H
#define ABP_RESULT_RESULT_H

#include "base/finding.h"
#include "result/evidence.h"

/* What a value was checked as. */
typedef struct abp_checked {
    const char *use; /* such as "call"; NULL if the outcome is not about a value */
    const char *name;
    const char *approval; /* these two for a call that is declared */
    const char *authority;
} abp_checked;

typedef struct abp_outcome {
    abp_status status;
    abp_evidence evidence;

    /* A failure, in the constant terms of the fast path. */
    const char *message;
    abp_code code;
    abp_stage stage;
    const char *subject;
    size_t offset;

    /* All that there is to tell. `cause` is the finding that a failure is reported by. */
    abp_buffer findings;
    abp_finding cause;

    /* What some calls make. */
    abp_span output;
    abp_checked checked;
    const char *receipt; /* these three are the JSON texts of federation.h */
    const char *envelope;
    const char *task;
    const abp_json *import; /* its evidence record, in canonical form */
    const char *details;    /* of a receipt or an import: lines for people, safe to print */
} abp_outcome;

struct abp_result {
    abp_arena arena;
    abp_arena carried; /* an envelope or task, which may be the input of the next call */
    abp_outcome found;
};

/* A result is filled in this order: clear, any of those below, finish. */
void abp_result_clear(abp_result *result);

/* Adds a copy. The first that is more than a warning becomes the cause. */
void abp_result_add(abp_result *result, const abp_finding *finding);

/*
 * Adds a finding as the error that stops a pass, and returns ABP_BAD_ARGUMENT. `reason` is constant
 * text, and is also the finding's message if that has none.
 */
abp_status abp_add_error(abp_pass *pass, const char *reason, abp_finding finding,
                         abp_result *result);

/* Copies what a call has written. If its arena has run out, so has the result's. */
void abp_result_set_output(abp_result *result, const abp_arena *arena, abp_span bytes);

/* The same without a copy, for text that was written in the result's own arena. */
void abp_result_keep_output(abp_result *result, abp_buffer *text);

/* A copy that outlasts the next clear. It replaces the last one. NULL when out of memory. */
const char *abp_result_carry(abp_result *result, abp_span text);

/*
 * The one way from a status to an outcome. It returns the status, or ABP_NO_MEMORY if the result or
 * the pass ran out. The pass's denial gives the message for ABP_INVALID, ABP_UNMET and
 * ABP_BAD_ARGUMENT, and the finding too unless a better one was added.
 */
abp_status abp_result_finish(abp_result *result, abp_status status, const abp_pass *pass);

/* Empties a result, which may be NULL, and finishes it as ABP_BAD_ARGUMENT for a constant reason.
 */
abp_status abp_result_refuse(abp_result *result, const char *reason);

/* For a call that has no verifier: clears the result, and starts a pass in an arena of its own. */
void abp_result_begin(abp_result *result, abp_arena *work, abp_pass *pass);

/* Finishes that call, and frees the arena. */
abp_status abp_result_end(abp_result *result, abp_status status, const abp_pass *pass);

#endif
