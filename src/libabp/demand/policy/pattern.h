/* Lists of names in which * stands for any run of bytes. */
#ifndef ABP_DEMAND_POLICY_PATTERN_H
#define ABP_DEMAND_POLICY_PATTERN_H

#include "json/value.h"

typedef struct abp_pattern {
    abp_span start; /* before the first star, */
    abp_span rest;  /* and after it; ABP_NO_SPAN if there is none */
} abp_pattern;

typedef struct abp_patterns {
    const abp_json *source; /* NULL if there is no such list */
    const abp_pattern *at;
    size_t count;
} abp_patterns;

abp_pattern abp_pattern_of(abp_span text);

/* From an array of strings, or NULL. Check the arena before believing them. */
abp_patterns abp_patterns_of(abp_arena *arena, const abp_json *list);

bool abp_matches_any(const abp_patterns *patterns, abp_span name);

#endif
