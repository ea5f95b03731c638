/* The short way to the usual yes, for a question that is asked at every verification. */
#ifndef ABP_MEANING_PLAIN_H
#define ABP_MEANING_PLAIN_H

#include "json/value.h"

/*
 * Whether the two are the same, or each keyword of `outer` stands in `inner` at least as strictly.
 * If so, `outer` accepts all that `inner` does. False says nothing: ask abp_find_value(). Both are
 * valid schemas in canonical form.
 */
bool abp_is_plainly_within(const abp_json *inner, const abp_json *outer);

#endif
