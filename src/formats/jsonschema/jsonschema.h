/*
 * JSON Schema draft-07, as Ajv 8 applies it with strict mode off and no formats. A reference is
 * resolved within the schema or to the draft-07 meta-schema; nothing is ever fetched.
 */
#ifndef ABP_FORMATS_JSONSCHEMA_JSONSCHEMA_H
#define ABP_FORMATS_JSONSCHEMA_JSONSCHEMA_H

#include "json/value.h"

enum {
    JSONSCHEMA_MAX_DEPTH = 1000,       /* schemas being applied within one another */
    JSONSCHEMA_MAX_WORK = 30000000,    /* for one check: keywords, bytes read and pattern steps */
    JSONSCHEMA_MAX_MEMORY = 256 << 20, /* for compiling one schema */
    JSONSCHEMA_MAX_ERRORS = 20,        /* that a report keeps */
};

typedef struct jsonschema jsonschema;

typedef enum jsonschema_verdict {
    JSONSCHEMA_VALID,
    JSONSCHEMA_INVALID,
    JSONSCHEMA_UNDECIDED, /* a limit was reached, or memory ran out */
} jsonschema_verdict;

typedef struct jsonschema_error {
    const abp_json *value; /* the part that is at fault */
    const char *message;   /* reads on from its name, as in "must be string"; may quote the input */
    bool undecided;        /* of compiling: the schema may be good, but is past a limit */
    /* Of compiling: the schema all the same, if the first source seals were allowed this fault. */
    jsonschema *pardonable;
} jsonschema_error;

typedef struct jsonschema_report {
    size_t count; /* at least 1 unless the verdict is JSONSCHEMA_VALID */
    jsonschema_error errors[JSONSCHEMA_MAX_ERRORS];
} jsonschema_report;

/* The schema lives in the arena and borrows `source`. NULL, with `error` set, if it is none. */
jsonschema *jsonschema_compile(abp_arena *arena, const abp_json *source, jsonschema_error *error);

/* What the $ref of an object in the schema names; NULL for the meta-schema, or if never applied. */
const abp_json *jsonschema_target(const jsonschema *schema, const abp_json *object);

/* Is told of a member and of what to do about it, and returns whether to go on. */
typedef bool jsonschema_visitor(void *context, const abp_json *member, const char *advice);

/* The advice on a rule of a later draft. */
extern const char jsonschema_later_draft[];

/* Visits each member that looks like a rule and is none. False if the visitor stopped it. */
bool jsonschema_find_ignored(abp_arena *arena, const abp_json *schema, jsonschema_visitor *visit,
                             void *context);

/* Messages and working memory come from the schema's arena. */
jsonschema_verdict jsonschema_check(jsonschema *schema, const abp_json *instance,
                                    jsonschema_report *report);

#endif
