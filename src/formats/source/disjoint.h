/*
 * Mapping 1's rule for keeping a list of branches. It is part of that format, not a way to compare
 * schemas: meaning/find.h proves more branches disjoint, which would change what was sealed.
 */
#ifndef ABP_FORMATS_SOURCE_DISJOINT_H
#define ABP_FORMATS_SOURCE_DISJOINT_H

#include "rules/keyword.h"

/* What precedes a definition's name in a $ref. */
#define SOURCE_DEFINITIONS "#/$defs/"

/* As spec/source.md defines it. References in `branches` name members of `definitions`. */
bool source_are_disjoint(abp_arena *arena, const abp_json *branches, const abp_json *definitions);

#endif
