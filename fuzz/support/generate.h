/* Random JSON that mostly fits a rule of the grammar, and now and then just misses it. */
#ifndef ABP_FUZZ_SUPPORT_GENERATE_H
#define ABP_FUZZ_SUPPORT_GENERATE_H

#include "base/buffer.h"
#include "grammar/rule.h"
#include "json/value.h"

/* In place of a rule: any JSON at all. */
#define FUZZ_ANY ABP_RULE_COUNT

typedef struct fuzz_dice {
    abp_arena *arena;
    uint64_t state;
    const abp_json *pool; /* a document to borrow strings from, so that references resolve */
} fuzz_dice;

size_t fuzz_below(fuzz_dice *dice, size_t bound);

static inline bool fuzz_one_in(fuzz_dice *dice, size_t chances)
{
    return fuzz_below(dice, chances) == 0;
}

/* Any value of the pool. */
const abp_json *fuzz_pick(fuzz_dice *dice);

/* A string of the pool, or one that is near a portability rule. */
abp_span fuzz_text(fuzz_dice *dice);

abp_span fuzz_generate(fuzz_dice *dice, abp_rule_id rule);

#endif
