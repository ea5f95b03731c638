/*
 * Seihou's schema package as one table. From it come the Dhall of each known version, and the
 * fields that a loaded record must have.
 */
#ifndef ABP_FORMATS_SEIHOU_SCHEMA_H
#define ABP_FORMATS_SEIHOU_SCHEMA_H

#include "base/arena.h"

/* The package's commits, oldest first. */
typedef enum schema_version {
    SCHEMA_6DF1496,
    SCHEMA_2B4035B,
    SCHEMA_B83079D,
    SCHEMA_A0FBA0D,
    SCHEMA_2DFFA05,
    SCHEMA_0E1B875,
    SCHEMA_014BB79,
    SCHEMA_49FF1E5,
    SCHEMA_367B0A1,
    SCHEMA_7D02695,
    SCHEMA_D3C78CD,
    SCHEMA_DBEFF0D,
    SCHEMA_E9F9143,
    SCHEMA_50FA7BB,
    SCHEMA_82B073B,
    SCHEMA_UNKNOWN,
} schema_version;

extern const char *const seihou_schema_pins[SCHEMA_UNKNOWN];

typedef enum schema_flag {
    FIELD_OPTIONAL = 1,   /* defaults to None */
    FIELD_LIST = 2,       /* inside any Optional; defaults to empty */
    FIELD_NO_DEFAULT = 4, /* in spite of those */
    FIELD_MAY_LACK = 8,   /* Seihou loads a record without it */
    FIELD_LATER = 16,     /* the first source seals ignored it, so it is not checked for a seal */
} schema_flag;

typedef struct schema_field {
    const char *record;
    const char *name;
    const char *type; /* a type of Dhall's own, or the name of a record or a union */
    unsigned flags;
    schema_version since;
    schema_version dropped; /* 0 if it never was */
    const char *fallback;   /* a default other than the flags give */
} schema_field;

/* Ended by a row without a record. */
extern const schema_field seihou_schema_fields[];

bool seihou_schema_is_union(const char *type);

/* A dhall_library: the package with this pin. */
abp_span seihou_schema_source(abp_arena *arena, const char *pin);

#endif
