/* The words that label a blueprint and its operations, as bits, so that a rule is two masks. */
#ifndef ABP_DEMAND_POLICY_TRAITS_H
#define ABP_DEMAND_POLICY_TRAITS_H

#include "grammar/rule.h"
#include "json/value.h"

typedef uint64_t abp_traits;

typedef enum abp_trait_id {
    ABP_TRAIT_KIND,
    ABP_TRAIT_IMPACT,
    ABP_TRAIT_CLASSIFICATION,
    ABP_TRAIT_APPROVAL,
    ABP_TRAIT_AUTHORITY,
    ABP_TRAIT_TRIGGER,
    ABP_TRAIT_COUNT,
} abp_trait_id;

typedef struct abp_trait {
    const char *member; /* in a blueprint, a selector and a requirement alike */
    abp_rule_id words;
    bool is_guard; /* a requirement gives its least, and otherwise its most */
} abp_trait;

extern const abp_trait abp_trait_table[ABP_TRAIT_COUNT];

enum { ABP_BITS_FOR_A_TRAIT = 8 };

static inline abp_traits abp_trait_bit(abp_trait_id id, int rank)
{
    return rank < 0 ? 0 : (abp_traits)1 << (id * ABP_BITS_FOR_A_TRAIT + (unsigned)rank);
}

static inline abp_traits abp_trait_mask(abp_trait_id id)
{
    return (((abp_traits)1 << ABP_BITS_FOR_A_TRAIT) - 1) << id * ABP_BITS_FOR_A_TRAIT;
}

/* The bits of a word, or of an array of them. */
abp_traits abp_trait_bits(abp_trait_id id, const abp_json *value);

/* What the members of a selector or a requirement leave out. A single word is a bound. */
abp_traits abp_traits_outside(const abp_json *object);

#endif
