/* Which children of two lists or objects stand for the same thing. */
#ifndef ABP_COMPARE_PAIRING_H
#define ABP_COMPARE_PAIRING_H

#include "compare/rules.h"

typedef struct abp_pairing {
    const abp_json **partners; /* for each new child, an old one or NULL. NULL when out of memory */
    bool *is_kept;             /* for each old child, whether it is among those */
} abp_pairing;

/* A member's name; for an item, the text at the key of its parent's rule, or else its whole value.
 */
abp_span abp_diff_key(abp_arena *arena, const abp_diff_rule *parent, const abp_json *child);

/* By key, and what is left by kin. Children with equal keys are paired in their order. */
abp_pairing abp_pair_children(abp_arena *arena, abp_diff_pair pair);

#endif
