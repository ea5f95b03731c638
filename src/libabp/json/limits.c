#include "json/limits.h"

#include "json/number.h"

const abp_limits abp_protocol_limits = {.most = {
                                            [ABP_LIMIT_BYTES] = ABP_MAX_SIZE,
                                            [ABP_LIMIT_DEPTH] = 64,
                                            [ABP_LIMIT_MEMBERS] = 1000,
                                            [ABP_LIMIT_ITEMS] = 10000,
                                            [ABP_LIMIT_NODES] = 200000,
                                            [ABP_LIMIT_STRING] = 100000,
                                            [ABP_LIMIT_KEY] = 1000,
                                            [ABP_LIMIT_NUMBER_LEXEME] = ABP_MAX_LEXEME,
                                        }};

const abp_limits abp_open_limits = {.most = {
                                        [ABP_LIMIT_BYTES] = INT32_MAX,
                                        [ABP_LIMIT_DEPTH] = 256,
                                        [ABP_LIMIT_MEMBERS] = INT32_MAX,
                                        [ABP_LIMIT_ITEMS] = INT32_MAX,
                                        [ABP_LIMIT_NODES] = INT32_MAX,
                                        [ABP_LIMIT_STRING] = INT32_MAX,
                                        [ABP_LIMIT_KEY] = INT32_MAX,
                                        [ABP_LIMIT_NUMBER_LEXEME] = ABP_MAX_LEXEME,
                                    }};

abp_limits abp_foreign_limits(uint32_t bytes)
{
    abp_limits limits = abp_open_limits;
    limits.most[ABP_LIMIT_BYTES] = bytes;
    limits.most[ABP_LIMIT_DEPTH] = ABP_FOREIGN_DEPTH;
    limits.most[ABP_LIMIT_NODES] = 1000000;
    limits.keeps_digits = true;
    return limits;
}

const char *const abp_limit_names[ABP_LIMIT_COUNT + 1] = {
    "bytes", "depth", "members", "items", "nodes", "string", "key", "number_lexeme", NULL,
};

static const struct {
    abp_code code;
    const char *reason;
} denials[ABP_LIMIT_COUNT] = {
    [ABP_LIMIT_BYTES] = {ABP_CEILING_BYTES, "the input is larger than the byte limit"},
    [ABP_LIMIT_DEPTH] = {ABP_CEILING_DEPTH, "arrays and objects nest deeper than the limit"},
    [ABP_LIMIT_MEMBERS] = {ABP_CEILING_MEMBERS, "an object has more members than the limit"},
    [ABP_LIMIT_ITEMS] = {ABP_CEILING_ITEMS, "an array has more items than the limit"},
    [ABP_LIMIT_NODES] = {ABP_CEILING_NODES, "the input has more values than the limit"},
    [ABP_LIMIT_STRING] = {ABP_CEILING_STRING, "a string is longer than the limit"},
    [ABP_LIMIT_KEY] = {ABP_CEILING_KEY, "a member name is longer than the limit"},
    [ABP_LIMIT_NUMBER_LEXEME] = {ABP_CEILING_NUMBER_LEXEME, "a number is longer than the limit"},
};

bool abp_limits_set(abp_pass *pass, abp_limits *limits, abp_span name, int64_t value)
{
    int limit = abp_span_find(name, abp_limit_names);
    if (limit < 0)
        return abp_deny(pass, ABP_UNKNOWN_BOUND, 0, "no decoder limit has this name") ||
               abp_with_choices(pass, abp_limit_names);
    if (value < 1 || value > abp_protocol_limits.most[limit])
        return abp_deny(pass, denials[limit].code, 0,
                        "a limit is a whole number from 1 to the protocol's maximum");
    limits->most[limit] = (uint32_t)value;
    return true;
}

bool abp_deny_limit(abp_pass *pass, const abp_limits *limits, abp_limit limit, size_t offset)
{
    abp_deny(pass, denials[limit].code, offset, denials[limit].reason);
    pass->denial.limit = limits->most[limit];
    return false;
}
