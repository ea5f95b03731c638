/*
 * What schemas mean: finding a value that some accept and others refuse. That B accepts all that A
 * does is then "no value is accepted by A and refused by B". Values are all of JSON, of any size,
 * with numbers as doubles.
 */
#ifndef ABP_MEANING_FIND_H
#define ABP_MEANING_FIND_H

#include "meaning/scope.h"
#include "rules/instance.h"

enum {
    ABP_STEPS_FOR_A_PAIR = 12000000, /* docs/performance.md has the time and memory of these */
    ABP_STEPS_FOR_A_BLUEPRINT = 8 * ABP_STEPS_FOR_A_PAIR,
    ABP_LARGEST_EXAMPLE = 4095, /* in bytes of canonical JSON */
    ABP_MOST_CONDITIONS = 4,
};

typedef enum abp_answer { ABP_CANNOT_TELL, ABP_SOME_VALUE, ABP_NO_VALUE } abp_answer;

typedef struct abp_condition {
    const abp_schema *schema; /* it must last as long as the search */
    bool accepts;
} abp_condition;

typedef struct abp_found {
    abp_answer answer;
    const abp_json *example; /* a small such value, which the validator has confirmed; or NULL */
} abp_found;

/* One search serves many questions about like schemas, and does their common work once. */
static inline abp_search abp_search_new(abp_arena *arena, size_t steps)
{
    return (abp_search){.lexicon.work = {arena, steps}};
}

/*
 * Gives a search its share of a budget for many pairs, and returns the loan. Each also gets some
 * steps outside the budget, so that hard schemas starve no plain one.
 */
size_t abp_search_borrow(abp_search *search, size_t budget);

/* How much of that loan it has spent. */
size_t abp_search_spent(const abp_search *search, size_t loan);

/* The example lies in the search's arena. Check that before believing any answer. */
abp_found abp_find_value(abp_search *search, const abp_condition *conditions, size_t count);

/* An evaluation within the search's steps. Paying for it is false if it did not get to its end. */
abp_evaluation abp_search_lend(const abp_search *search, const abp_schema *schema,
                               const abp_json *value);
bool abp_search_pay(abp_search *search, const abp_evaluation *done);

#endif
