/* The eight decoder limits (protocol §2). A host may tighten them, never loosen them. */
#ifndef ABP_JSON_LIMITS_H
#define ABP_JSON_LIMITS_H

#include "base/denial.h"

typedef enum abp_limit {
    ABP_LIMIT_BYTES,
    ABP_LIMIT_DEPTH,
    ABP_LIMIT_MEMBERS,
    ABP_LIMIT_ITEMS,
    ABP_LIMIT_NODES,
    ABP_LIMIT_STRING,
    ABP_LIMIT_KEY,
    ABP_LIMIT_NUMBER_LEXEME,
    ABP_LIMIT_COUNT,
} abp_limit;

typedef struct abp_limits {
    uint32_t most[ABP_LIMIT_COUNT];
    bool keeps_digits; /* an integer that a double would change passes, and counts as canonical */
} abp_limits;

/* The protocol's maxima. */
extern const abp_limits abp_protocol_limits;

/* For JSON that is no artifact and whose size the caller has bounded: only depth is limited. */
extern const abp_limits abp_open_limits;

enum { ABP_FOREIGN_DEPTH = 128 };

/* For other programs' JSON that holds schemas. It may have `bytes`, and a million values. */
abp_limits abp_foreign_limits(uint32_t bytes);

/* By abp_limit, and ended by NULL. */
extern const char *const abp_limit_names[ABP_LIMIT_COUNT + 1];

/* Denies an unknown name as unknown_bound, and a value out of range as ceiling:<name>. */
bool abp_limits_set(abp_pass *pass, abp_limits *limits, abp_span name, int64_t value);

/* Denies as ceiling:<name>, and returns false. */
bool abp_deny_limit(abp_pass *pass, const abp_limits *limits, abp_limit limit, size_t offset);

#endif
