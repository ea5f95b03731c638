/*
 * A schema of the bounded dialect while it is being worked out. A sketch never changes once it is
 * made, so parts are shared freely. No function returns NULL: when memory runs out it gives some
 * other sketch, and the arena says so.
 */
#ifndef ABP_FIT_SKETCH_H
#define ABP_FIT_SKETCH_H

#include "base/buffer.h"
#include "meaning/term.h"

#include <math.h>

typedef struct abp_sketch abp_sketch;

/* What a reference leads to. */
typedef struct abp_definition {
    const abp_json *target;
    size_t round; /* how often a recursion had been unrolled when it was read */
    abp_span name;
    const abp_sketch *sketch; /* NULL while it is being read */
    bool is_loose;
} abp_definition;

/* Positions in `limits`, in the order of the keywords from minimum to maxItems. */
#define ABP_LEAST(measure) (2 * (size_t)(measure))
#define ABP_MOST(measure) (2 * (size_t)(measure) + 1)
enum { ABP_SKETCH_LIMITS = 2 * ABP_MEASURE_COUNT };

/* A keyword is absent where it is NULL, NAN, or an index that has no arena. */
struct abp_sketch {
    unsigned types;     /* in the bits of rules/keyword.h; none for the schema `false` */
    abp_index choices;  /* of enum: values by their canonical texts, unsorted */
    abp_index constant; /* likewise, the one of const */
    double limits[ABP_SKETCH_LIMITS];
    abp_index required;   /* names, unsorted */
    abp_index properties; /* sketches by name, sorted */
    const abp_sketch *others;
    const abp_sketch *items;
    abp_index branches; /* of oneOf: sketches, without keys */
    const abp_definition *reference;
};

extern const abp_sketch abp_anything;
extern const abp_sketch abp_nothing;

static inline bool abp_is_given(const abp_index *keyword)
{
    return keyword->arena != NULL;
}

/* Whether an unsorted index has this key. */
bool abp_has_key(const abp_index *index, abp_span key);

const abp_sketch *abp_sketch_copy(abp_arena *arena, const abp_sketch *sketch);

/* The sketch that has only these branches. */
const abp_sketch *abp_one_of(abp_arena *arena, abp_index branches);

/* For a sketch that is still being made: keeps the stricter of its limit and `value`. */
void abp_tighten(abp_sketch *sketch, size_t limit, double value);

/* Whether it says anything besides `type`, `enum`, `const` and `$ref`. */
bool abp_sketch_has_details(const abp_sketch *sketch);

/* Whether it says no more than its type. */
bool abp_sketch_is_type(const abp_sketch *sketch);

static inline bool abp_sketch_is_anything(const abp_sketch *sketch)
{
    return !sketch || (sketch->types == ABP_ANY_TYPE && abp_sketch_is_type(sketch));
}

/* A sketch that is only a reference is its target. NULL is anything. */
const abp_sketch *abp_sketch_resolve(const abp_sketch *sketch);

/* Its `const`, or else its `enum`; NULL if it lists no values. */
const abp_index *abp_sketch_listed(const abp_sketch *sketch);

/* What it says of the member with this name. */
const abp_sketch *abp_sketch_member(const abp_sketch *sketch, abp_span name);

/* Whether two sketches differ in type, in listed values, or in those of a required property. */
bool abp_plainly_disjoint(const abp_sketch *a, const abp_sketch *b);

#endif
