/*
 * The CDDL compiler: it turns the grammar files into the verifier's constant tables, and into
 * JSON Schemas for editors.
 *
 * It reads the part of RFC 8610 that the tables can hold, and stops the build at anything else:
 * text literals and choices of them; tstr, int, number, bool, true, false and any; `/ null`;
 * .size, .ge and .regexp; maps with named or `* key => value` members; arrays of one type with an
 * occurrence; and choices of maps that start with the same literal member.
 *
 * It is a short-lived program with fixed room, so it frees nothing and exits on the first error.
 */
#ifndef CDDL_MODEL_H
#define CDDL_MODEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum { MOST_TYPES = 1024, MOST_FIELDS = 32, MOST_TEXT = 128, MOST_NOTE = 256 };

typedef enum form {
    ANY,
    BOOLEAN,
    INTEGER,
    NUMBER,
    TEXT,
    ARRAY,
    TABLE,
    MAP,
    VARIANT,
    REFERENCE
} form;

typedef struct text {
    char chars[MOST_TEXT];
} text;

/* The comment that stands directly above a rule or a member; or nothing. */
typedef struct note {
    char chars[MOST_NOTE];
} note;

/* A map's member, a word of an enumeration (with no type), or a variant's tag and its map. */
typedef struct field {
    text name;
    struct type *type;
    bool optional;
    note about;
} field;

typedef struct type {
    form form;
    text name;    /* of the rule; empty for a type written in place */
    text target;  /* of a reference */
    text pattern; /* of .regexp */
    int64_t least;
    int64_t most;
    bool nullable;
    struct type *key;
    struct type *item;
    field fields[MOST_FIELDS];
    size_t field_count;
    note about;
    const char *file;
    int line;
    bool used; /* false for the alternatives that a choice has absorbed */
} type;

typedef struct grammar {
    type types[MOST_TYPES];
    size_t count;
} grammar;

_Noreturn void fail(const char *file, int line, const char *problem, const char *detail);

/* Adds the rules of one file. */
void parse_file(grammar *rules, const char *path);

/* Writes the atoms of a type's .regexp as an array initialiser. */
void emit_pattern(FILE *out, const type *owner);

void emit_header(FILE *out, const grammar *rules);
void emit_tables(FILE *out, const grammar *rules);

/* The JSON Schema of a file that is the map `root`. */
void emit_json_schema(FILE *out, const grammar *rules, const type *root);

#endif
