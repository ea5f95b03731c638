/* The type checker. Types are values; an expression without one fails as DHALL_INVALID. */
#ifndef ABP_FORMATS_DHALL_INFER_H
#define ABP_FORMATS_DHALL_INFER_H

#include "formats/dhall/builtin.h"

typedef const term *infer_rule(dhall *d, const term_scope *scope, const term *t);

/* The expression's imports must have been resolved. */
infer_rule dhall_infer;

/* The rest is shared by the checker's own files. */

infer_rule infer_fields_type, infer_record, infer_field, infer_projection, infer_with, infer_to_map,
    infer_merge, infer_constructor, infer_record_operator;

/* The type of `t`, which must not be Sort. */
infer_rule infer_below_sort;

/* Which of Type, Kind and Sort is the type of `t`. */
builtin_id infer_universe(dhall *d, const term_scope *scope, const term *t);

/* Fails at `at` unless `type` is the type of ordinary values. `what` names its holder. */
void infer_need_term(dhall *d, const term_scope *scope, const term *at, const term *type,
                     const char *what);

/* Fails unless the two types are equal, naming the first place inside `at` where they differ. */
void infer_need_equal(dhall *d, const term *at, const term *found, const term *expected);

/* Fails with "expected `expected`, but this has the type ...". */
_Noreturn void infer_refuse(dhall *d, const term *at, const term *found, const char *expected);

#endif
