/*
 * The state of one evaluation: its memory, its limits, its sources, and how it fails.
 *
 * A failure unwinds to the nearest dhall_try() with longjmp, so functions in this folder return
 * only on success. Nothing but arena memory may be held across a call that can fail.
 */
#ifndef ABP_FORMATS_DHALL_MACHINE_H
#define ABP_FORMATS_DHALL_MACHINE_H

#include "base/buffer.h"
#include "formats/dhall/dhall.h"

#include <setjmp.h>

/* Every recursion counts against this, which keeps the stack under 2 MiB. */
enum { DHALL_MAX_DEPTH = 2000 };

/* Sources are laid end to end from 1, so one number names a file and a byte in it. 0 is nowhere. */
typedef uint32_t dhall_position;

typedef struct dhall_source {
    const struct dhall_source *earlier;
    const char *name;
    abp_span text;
    dhall_position start;
} dhall_source;

enum { DHALL_MESSAGE_SIZE = 512 };

typedef struct dhall {
    abp_arena arena;
    dhall_options options;
    dhall_budget *budget;
    dhall_budget own_budget;
    bool malloc_failed;
    unsigned depth;
    dhall_position position; /* of the work in hand, for failures that have no better place */
    dhall_position literal;  /* of the text whose ${...} is being read or checked; or 0 */
    const dhall_source *sources;
    const struct dhall_memo *memos;
    size_t variations; /* imports so far that may fare otherwise with another network or cache */
    const struct term *package;
    const char *package_pin;
    struct dhall_parsed_builtin *builtins;

    jmp_buf *handler;
    dhall_status status;
    dhall_position failed_at;
    abp_span unknown_url; /* after DHALL_UNKNOWN_PIN */
    char message[DHALL_MESSAGE_SIZE];
} dhall;

/* `d` must not move until dhall_stop(). `options` may be NULL. */
void dhall_start(dhall *d, const dhall_options *options);
void dhall_stop(dhall *d);

typedef void dhall_job(dhall *d, void *context);
dhall_status dhall_try(dhall *d, dhall_job *job, void *context);

_Noreturn void dhall_fail(dhall *d, dhall_status status, dhall_position at, const char *format, ...)
    ABP_PRINTF(4, 5);

/* Passes on the failure that dhall_try() has just returned. */
_Noreturn void dhall_fail_again(dhall *d);

/* Copies the failure's message and place into `result`. */
void dhall_report(const dhall *d, abp_arena *arena, dhall_result *result);

/* Also fails if a buffer or index has run out of memory since the last call. */
void dhall_spend(dhall *d, size_t steps);
void dhall_spend_bytes(dhall *d, size_t bytes);

/* Around each recursive call. Entering costs a step. */
void dhall_enter(dhall *d);
void dhall_leave(dhall *d);

/* Cleared memory. */
void *dhall_alloc(dhall *d, size_t count, size_t item_size);

abp_buffer dhall_buffer(dhall *d);

/* The contents of a buffer that took all it was given, followed by a NUL. */
abp_span dhall_finish(dhall *d, abp_buffer *buffer);

const dhall_source *dhall_add_source(dhall *d, const char *name, abp_span text);

/* Of `last` and those before it: the one that holds a position, or NULL. */
const dhall_source *dhall_source_at(const dhall_source *last, dhall_position position);

/* A name or path cut short for a message. */
const char *dhall_excerpt(dhall *d, abp_span text);

#endif
