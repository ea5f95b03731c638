/*
 * Evaluating Dhall to JSON without trusting it: no network, no environment, no file outside one
 * directory, and bounded work. spec/dhall.md has the rules. The other headers here are private.
 */
#ifndef ABP_FORMATS_DHALL_DHALL_H
#define ABP_FORMATS_DHALL_DHALL_H

#include "base/utf8.h"
#include "json/value.h"

typedef enum dhall_status {
    DHALL_OK,
    DHALL_INVALID,   /* syntax, types, a cycle or a pin that does not match */
    DHALL_ABSENT,    /* an import is not there, and no `?` recovers it */
    DHALL_FORBIDDEN, /* an import is not hermetic */
    DHALL_LIMIT,
    /* The rest say nothing about the input. */
    DHALL_UNKNOWN_PIN,
    DHALL_UNREADABLE,
    DHALL_NO_MEMORY,
} dhall_status;

/* Evaluations that share a budget draw `bytes` and `steps` down together. */
typedef struct dhall_budget {
    size_t bytes; /* of files read and JSON written */
    size_t steps;
    size_t memory; /* for each evaluation */
} dhall_budget;

extern const dhall_budget dhall_default_budget;

/* The source of the expression with this pin (64 hexadecimal digits), or ABP_NO_SPAN. */
typedef abp_span dhall_library(abp_arena *arena, const char *pin);

/* The first three say where pinned imports are found. Any pointer may be NULL. */
typedef struct dhall_options {
    dhall_library *library;
    const char *package; /* a directory with package.dhall */
    const char *cache;   /* a directory of binary expressions, each named 1220<pin> */
    dhall_budget *budget;
    bool portable; /* refuse what may have another value on another machine */
} dhall_options;

#define DHALL_SOME "``"

/* Everything in it lives in the caller's arena. */
typedef struct dhall_result {
    /* As dhall-to-json writes it; what JSON cannot hold, such as a function, is null. */
    const abp_json *value;
    /*
     * What `value` loses. Records, lists and None are as there; a scalar is the name of its type;
     * an alternative is an object whose one name is the constructor's after a backtick, and
     * `Some x` one whose name is DHALL_SOME.
     */
    const abp_json *shape;
    const struct dhall_map *map; /* for dhall_locate() */

    const char *message; /* of a failure; it may quote the input */
    abp_span url;        /* after DHALL_UNKNOWN_PIN: that of the import */
    const char *file;
    abp_place place; /* line 0 if the failure has no place in the file */
} dhall_result;

/* Evaluates the file `name`. It and all that it imports must lie inside `directory`. */
dhall_status dhall_evaluate_file(abp_arena *arena, const dhall_options *options,
                                 const char *directory, const char *name, dhall_result *result);

/* Evaluates text that can import no file. */
dhall_status dhall_evaluate_text(abp_arena *arena, const dhall_options *options, abp_span text,
                                 dhall_result *result);

/*
 * Where a part of result->value was written, or else the nearest thing around it that was. For text
 * that is a whole file, `offset` picks a byte of it. Gives the file; it takes time to find the
 * line.
 */
const char *dhall_locate(const dhall_result *result, const abp_json *value, size_t offset,
                         abp_place *place);

#endif
