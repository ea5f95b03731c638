/* Guessing which name a person meant. */
#ifndef ABP_CLI_CONSOLE_SUGGEST_H
#define ABP_CLI_CONSOLE_SUGGEST_H

#include "base/span.h"

/* Start one as `cli_guess guess = {.word = typed};` and try each name. */
typedef struct cli_guess {
    abp_span word;
    const char *best; /* NULL while no name is close */
    size_t distance;
} cli_guess;

void cli_guess_try(cli_guess *guess, const char *name);

/* The closest of `names`, which end with NULL and may be NULL; or NULL if none is close. */
const char *cli_suggest(abp_span word, const char *const *names);

#endif
