/* Classes of ASCII characters. Those of <ctype.h> depend on the locale. */
#ifndef ABP_BASE_ASCII_H
#define ABP_BASE_ASCII_H

#include <stdbool.h>
#include <string.h>

static inline bool abp_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool abp_is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static inline bool abp_is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool abp_is_letter(char c)
{
    return abp_is_lower(c) || abp_is_upper(c);
}

static inline bool abp_is_alphanumeric(char c)
{
    return abp_is_letter(c) || abp_is_digit(c);
}

/* Unlike strchr(), this finds NUL in no set. */
static inline bool abp_is_among(char c, const char *set)
{
    return c && strchr(set, c);
}

static inline char abp_to_upper(char c)
{
    return (char)(abp_is_lower(c) ? c - 'a' + 'A' : c);
}

static inline char abp_to_lower(char c)
{
    return (char)(abp_is_upper(c) ? c - 'A' + 'a' : c);
}

/* The value of a hexadecimal digit in either case, or -1. */
static inline int abp_hex_value(char c)
{
    if (abp_is_digit(c))
        return c - '0';
    char lower = abp_to_lower(c);
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

#endif
