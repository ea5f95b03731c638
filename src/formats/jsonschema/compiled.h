/* A compiled schema: what is known about each node of its source, in a parallel array. */
#ifndef ABP_FORMATS_JSONSCHEMA_COMPILED_H
#define ABP_FORMATS_JSONSCHEMA_COMPILED_H

#include "fit/links.h"
#include "formats/jsonschema/keyword.h"
#include "formats/jsonschema/pattern.h"

/* A schema object that the root can reach. */
typedef struct js_rules {
    const abp_json *values[JS_RULES]; /* by keyword; NULL where absent */
    unsigned types;                   /* the bits that `type` and `nullable` allow */
    js_pattern *pattern;
    const abp_json *target; /* of $ref; NULL if that names part of the meta-schema, */
    js_shape target_shape;  /* which then asks for this */
    abp_index choices;      /* the canonical texts of `enum` */
} js_rules;

typedef struct js_note {
    js_rules *rules;     /* NULL for true, false and whatever asks nothing */
    js_pattern *pattern; /* for a member of patternProperties: its name */
    uint32_t chain;      /* the search for loops of references that came by here */
} js_note;

struct jsonschema {
    abp_arena *arena;
    const abp_json *root;
    js_note *notes;
    abp_links links;
    js_matcher *matcher; /* made for the first pattern */
    size_t used_before;  /* of the arena, when compiling began */
};

static inline js_note *js_note_of(const jsonschema *schema, const abp_json *value)
{
    return &schema->notes[value - schema->root];
}

/* A few bytes of $id or reference can take many thousands once they are compiled. */
static inline bool js_has_room(const jsonschema *schema, const abp_json *at,
                               jsonschema_error *error)
{
    return schema->arena->used - schema->used_before <= JSONSCHEMA_MAX_MEMORY ||
           js_give_up(error, at, "takes the compiled schema past the limit of 256 MiB");
}

/* Gives every node its base URI, and each $id and $anchor its schema. */
bool js_identify(jsonschema *schema, jsonschema_error *error);

/* Sets the target of the $ref in `rules`. */
bool js_resolve(jsonschema *schema, js_rules *rules, jsonschema_error *error);

bool js_is_meta_schema(abp_span uri);

#endif
