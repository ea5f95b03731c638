/* Guessing which name a person meant. */
#ifndef ABP_BASE_SUGGEST_H
#define ABP_BASE_SUGGEST_H

#include "base/span.h"

/* Start one as `abp_guess guess = {.word = typed};` and try each name. */
typedef struct abp_guess {
    abp_span word;
    const char *best; /* NULL while no name is close */
    size_t distance;
} abp_guess;

void abp_guess_try(abp_guess *guess, const char *name);

/* The closest of `names`, which end with NULL and may be NULL; or NULL if none is close. */
const char *abp_suggest(abp_span word, const char *const *names);

#endif
