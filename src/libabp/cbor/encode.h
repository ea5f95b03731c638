/*
 * Appending CBOR items to a buffer, in the preferred serialization of RFC 8949 §4.1: the shortest
 * head, a definite length, and the narrowest float that keeps the value.
 */
#ifndef ABP_CBOR_ENCODE_H
#define ABP_CBOR_ENCODE_H

#include "base/buffer.h"

void abp_cbor_put_unsigned(abp_buffer *out, uint64_t value);

/* The integer -1 - `argument`. */
void abp_cbor_put_negative(abp_buffer *out, uint64_t argument);

void abp_cbor_put_integer(abp_buffer *out, int64_t value);
void abp_cbor_put_bytes(abp_buffer *out, abp_span bytes);
void abp_cbor_put_string(abp_buffer *out, abp_span utf8);
void abp_cbor_put_bool(abp_buffer *out, bool value);
void abp_cbor_put_null(abp_buffer *out);

/* Always a float, even for a whole number. Every NaN is written as f97e00. */
void abp_cbor_put_float(abp_buffer *out, double value);

/* Heads alone: the caller then appends the items, the keys and values, or the tagged item. */
void abp_cbor_put_array(abp_buffer *out, size_t items);
void abp_cbor_put_map(abp_buffer *out, size_t pairs);
void abp_cbor_put_tag(abp_buffer *out, uint64_t tag);

#endif
