/* What each code means and what to do about it: for `abp explain`, and as a message's last help. */
#ifndef ABP_CLI_REVIEW_CODES_H
#define ABP_CLI_REVIEW_CODES_H

#include <stddef.h>

#define REVIEW_INTEGER_RANGE "-9007199254740991 to 9007199254740991"

typedef struct review_code {
    const char *name;
    const char *meaning;
    const char *remedy;
} review_code;

/* The protocol's codes and notices and the verdicts unmet and error, sorted by name. */
extern const review_code review_codes[];
extern const size_t review_code_count;

/* NULL if there is no such code, or `name` is NULL. */
const review_code *review_code_find(const char *name);

#endif
