/* The names that the language defines: their types, and what its functions do. */
#ifndef ABP_FORMATS_DHALL_BUILTIN_H
#define ABP_FORMATS_DHALL_BUILTIN_H

#include "formats/dhall/term.h"

/* The built-ins that other code names. The first three are the universes, in rising order. */
typedef enum builtin_id {
    BUILTIN_TYPE,
    BUILTIN_KIND,
    BUILTIN_SORT,
    BUILTIN_BOOL,
    BUILTIN_NATURAL,
    BUILTIN_INTEGER,
    BUILTIN_DOUBLE,
    BUILTIN_TEXT,
    BUILTIN_BYTES,
    BUILTIN_DATE,
    BUILTIN_TIME,
    BUILTIN_ZONE,
    BUILTIN_LIST,
    BUILTIN_OPTIONAL,
    BUILTIN_NONE,
} builtin_id;

const term *builtin_term(builtin_id id);

/* A new node for a built-in name, True or False; NULL for any other name. */
term *builtin_named(dhall *d, abp_span name);

const char *builtin_name(const term *builtin);

/* NULL for Sort, which has no type. */
const term *builtin_type(dhall *d, const term *builtin);

/* The result of an application that gives a built-in its last argument; otherwise `call` itself. */
const term *builtin_reduce(dhall *d, const term *call);

const term *builtin_apply(dhall *d, builtin_id id, const term *argument);

static inline bool builtin_is(const term *t, builtin_id id)
{
    return t->kind == TERM_BUILTIN && t->op == id;
}

/* The T of `List T`, `Optional T` or `None T`, whichever `id` names; otherwise NULL. */
static inline const term *builtin_argument(const term *t, builtin_id id)
{
    return t->kind == TERM_APPLY && builtin_is(t->a, id) ? t->b : NULL;
}

#endif
