/* Sets of JSON types, and proving that no value fits two schemas of the bounded dialect. */
#ifndef ABP_FORMATS_SOURCE_DISJOINT_H
#define ABP_FORMATS_SOURCE_DISJOINT_H

#include "rules/keyword.h"

/* What precedes a definition's name in a $ref. */
#define SOURCE_DEFINITIONS "#/$defs/"

/* The bit of NUMBER stands for the numbers with a fraction, so that sets meet by a plain AND. */
#define SOURCE_TYPE(type) (1U << ABP_JSON_##type)
#define SOURCE_INTEGER (1U << ABP_TYPE_INTEGER)
#define SOURCE_NUMBER (SOURCE_TYPE(NUMBER) | SOURCE_INTEGER)
#define SOURCE_ANY_TYPE (2 * SOURCE_INTEGER - 1)

/* What the value of a `type` keyword allows: every type if it is NULL or not understood. */
unsigned source_types_named(const abp_json *type);

/* The value of a `type` keyword for a set that is not empty. */
abp_span source_types_json(abp_arena *arena, unsigned types);

/* False unless it is sure. References in `branches` name members of `definitions`. */
bool source_are_disjoint(abp_arena *arena, const abp_json *branches, const abp_json *definitions);

#endif
