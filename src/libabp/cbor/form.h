/*
 * The CBOR form of a JSON value (spec/cbor.md): RFC 8949 §4.2.1 deterministic encoding, with one
 * spelling for each number. A value has exactly one form, so each direction undoes the other.
 */
#ifndef ABP_CBOR_FORM_H
#define ABP_CBOR_FORM_H

#include "json/limits.h"
#include "json/value.h"

/*
 * Gives canonical JSON, in the pass's arena. It denies bytes that are not the form of any value
 * within `limits`, at the stage `bytes` and with an offset into `cbor`.
 */
bool abp_cbor_to_json(abp_pass *pass, abp_span cbor, const abp_limits *limits, abp_span *json);

/* Gives the form of `value`, in the pass's arena. It denies only a form above the byte limit. */
bool abp_cbor_from_json(abp_pass *pass, const abp_json *value, const abp_limits *limits,
                        abp_span *cbor);

/* Whether a double is one of those that the form writes as an integer. */
bool abp_cbor_is_integral(double value);

/* The order of text keys: that of their encodings, which is by size and then by bytes. */
int abp_cbor_key_compare(abp_span a, abp_span b);

#endif
