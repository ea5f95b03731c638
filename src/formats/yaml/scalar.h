/* What a scalar's text means: the core schema (YAML 1.2 §10.3.2), or the types of YAML 1.1. */
#ifndef ABP_FORMATS_YAML_SCALAR_H
#define ABP_FORMATS_YAML_SCALAR_H

#include "base/arena.h"

typedef enum yaml_type {
    YAML_STRING,
    YAML_NULL,
    YAML_BOOLEAN,
    YAML_INTEGER,
    YAML_FLOAT,
    YAML_TIMESTAMP,
    YAML_MERGE,
    YAML_SEQUENCE,
    YAML_MAPPING,
    YAML_ALIAS,
} yaml_type;

typedef struct yaml_scalar {
    yaml_type type;
    abp_span key;  /* a string's text, or what any other scalar is called as a mapping's key */
    abp_span json; /* ABP_NO_SPAN for a string */
} yaml_scalar;

/* The meaning of `text` as a plain scalar. The result borrows from the text and the arena. */
yaml_scalar yaml_resolve(abp_arena *arena, abp_span text, bool version_1_1);

#endif
