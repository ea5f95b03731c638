/*
 * Normalisation by evaluation: expressions become values, and values are read back as expressions.
 * Only expressions that have a type are sure to finish; the others run into a limit.
 */
#ifndef ABP_FORMATS_DHALL_EVAL_H
#define ABP_FORMATS_DHALL_EVAL_H

#include "formats/dhall/term.h"

const term *dhall_eval(dhall *d, const term_scope *scope, const term *expression);

/* The expression in normal form that has this value in `scope`. */
const term *dhall_quote(dhall *d, const term_scope *scope, const term *value);

/* Whether two values are the same up to the names of bound variables. */
bool dhall_equal(dhall *d, const term *left, const term *right);

/* The body of a lambda or function type, with `argument` for its variable. */
const term *dhall_instantiate(dhall *d, const term *function, const term *argument);

/* The rest are the language's operations, from values to a value. */

const term *dhall_apply(dhall *d, const term *function, const term *argument);
const term *dhall_operate(dhall *d, term_operator op, const term *left, const term *right);
const term *dhall_join_text(dhall *d, const term *left, const term *right);

/* `op` is one of the three that merge records or their types. */
const term *dhall_merge_records(dhall *d, term_operator op, const term *left, const term *right);

const term *dhall_select(dhall *d, const term *record, abp_span name);

/* Keeps the fields that the sorted items of `names` name. */
const term *dhall_project(dhall *d, const term *record, const term *names);

/* `record` with `value` at `path`. */
const term *dhall_update(dhall *d, const term *record, const term_item *path, size_t length,
                         const term *value);

/* A record, or its type, with one field set. */
const term *dhall_set_field(dhall *d, const term *record, abp_span name, const term *value);

/* These take a node of their own kind whose children are values. */
const term *dhall_merge(dhall *d, const term *t);
const term *dhall_to_map(dhall *d, const term *t);

/* { mapKey, mapValue }, as a record or as a type. */
const term *dhall_map_entry(dhall *d, term_kind kind, const term *key, const term *value);

/* Takes apart an Optional or a union's value. The name is ABP_NO_SPAN for anything else. */
term_item dhall_alternative(const term *value);

#endif
