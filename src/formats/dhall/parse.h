/* Dhall source text to an expression. */
#ifndef ABP_FORMATS_DHALL_PARSE_H
#define ABP_FORMATS_DHALL_PARSE_H

#include "formats/dhall/term.h"

/* `name` is for messages. The text must outlive the expression. */
const term *dhall_parse(dhall *d, const char *name, abp_span text);

/* For the evaluator's own snippets, whose nodes have no position. */
const term *dhall_parse_snippet(dhall *d, abp_span text);

/* The most digits in the fraction of a second. */
enum { DHALL_MAX_FRACTION = 100 };

/* Whether all of `text` is a date, time or zone in the form that its node holds. */
bool dhall_is_temporal(term_kind kind, abp_span text);

#endif
