/*
 * Reading one CBOR head with libcbor's streaming decoder, which allocates nothing. Its tree decoder
 * allocates whatever count five bytes declare.
 */
#ifndef ABP_CBOR_HEAD_H
#define ABP_CBOR_HEAD_H

#include "base/span.h"

typedef enum abp_head_type {
    ABP_HEAD_UNSIGNED,
    ABP_HEAD_NEGATIVE,
    ABP_HEAD_TEXT,
    ABP_HEAD_ARRAY,
    ABP_HEAD_MAP,
    ABP_HEAD_FLOAT,
    ABP_HEAD_BOOLEAN,
    ABP_HEAD_NULL,
    ABP_HEAD_INDEFINITE, /* a text string, array or map that declares no length */
    ABP_HEAD_FOREIGN,    /* a byte string, tag or simple value: JSON has none */
    ABP_HEAD_MALFORMED,
    ABP_HEAD_TRUNCATED,
} abp_head_type;

typedef struct abp_head {
    abp_head_type type;
    size_t size;       /* the bytes read, with those of a text string */
    uint64_t argument; /* of an integer; the count of an array or map; 1 for true */
    double number;
    abp_span text; /* not checked to be UTF-8 */
} abp_head;

abp_head abp_head_read(abp_span bytes);

/* Reads the argument of a head of any major type as an integer. `bytes` must not be empty. */
abp_head abp_head_read_as_unsigned(abp_span bytes);

#endif
