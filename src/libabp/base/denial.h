/*
 * How a check says no.
 *
 * A check takes a pass and returns false to stop it, either with a denial or because the arena ran
 * out. The subject is built as the failure returns: each caller puts its own segment in front, so
 * input that passes pays nothing for paths.
 */
#ifndef ABP_BASE_DENIAL_H
#define ABP_BASE_DENIAL_H

#include "base/arena.h"
#include "base/code.h"

typedef enum abp_stage {
    ABP_STAGE_BYTES,
    ABP_STAGE_STRUCTURE,
    ABP_STAGE_PORTABILITY,
    ABP_STAGE_DIGEST,
    ABP_STAGE_NEGOTIATION,
    ABP_STAGE_SIGNATURES,
    ABP_STAGE_BIND,
    ABP_STAGE_BOUNDS,
    ABP_STAGE_SOURCE,
} abp_stage;

/* A member name, or an array index when name.data is NULL. */
typedef struct abp_segment {
    abp_span name;
    size_t index;
} abp_segment;

/* An observed procedure instance may differ at any depth that the decoder allows. */
enum { ABP_MAX_SUBJECT = 72 };

typedef struct abp_denial {
    abp_code code;
    abp_stage stage;
    size_t offset;              /* the closest byte, even where the subject stops short of it */
    const char *reason;         /* the rule broken: constant text, never input */
    const char *const *choices; /* the names or words allowed there, ended by NULL; or NULL */
    uint32_t limit;             /* the decoder limit that was passed, or 0 */
    size_t depth;
    abp_segment subject[ABP_MAX_SUBJECT];
} abp_denial;

typedef struct abp_pass {
    abp_arena *arena;
    abp_stage stage;    /* set by the pipeline, and recorded in a denial */
    bool crypto_failed; /* the pass stopped because a cryptographic library did */
    abp_denial denial;
} abp_pass;

void abp_pass_init(abp_pass *pass, abp_arena *arena);

/* The outcome of a pass whose checks returned `passed`. Lack of memory overrides both verdicts. */
abp_status abp_pass_status(const abp_pass *pass, bool passed);

const char *abp_stage_name(abp_stage stage);

/* Replaces the pass's denial with a new one that has an empty subject. */
void abp_denial_start(abp_pass *pass, abp_code code, size_t offset, const char *reason);
void abp_denial_prepend(abp_pass *pass, abp_segment segment);

/* These return false, so that a check can end with `return abp_deny(...)`. */

static inline bool abp_deny(abp_pass *pass, abp_code code, size_t offset, const char *reason)
{
    abp_denial_start(pass, code, offset, reason);
    return false;
}

static inline bool abp_within_span(abp_pass *pass, abp_span name)
{
    abp_denial_prepend(pass, (abp_segment){{name.data ? name.data : "", name.size}, 0});
    return false;
}

static inline bool abp_within(abp_pass *pass, const char *name)
{
    return abp_within_span(pass, abp_span_of(name));
}

static inline bool abp_within_item(abp_pass *pass, size_t index)
{
    abp_denial_prepend(pass, (abp_segment){ABP_NO_SPAN, index});
    return false;
}

static inline bool abp_without_subject(abp_pass *pass)
{
    pass->denial.depth = 0;
    return false;
}

static inline bool abp_with_choices(abp_pass *pass, const char *const *choices)
{
    pass->denial.choices = choices;
    return false;
}

#endif
