/* The vector scans against their scalar twins, for the test program and the fuzzer. */
#ifndef ABP_TESTS_VECTOR_AGREEMENT_H
#define ABP_TESTS_VECTOR_AGREEMENT_H

#include "json/scan.h"

#include <stdbool.h>

/* It finds what the scalar scan finds, or stops early, no sooner than it may. */
static inline bool roomy_scan_agrees(const char *at, const char *end, const char *found)
{
    if (end - at < ABP_SCAN_MARGIN)
        return true;
    const char *roomy = end - ABP_SCAN_MARGIN;
    const char *stop = abp_scan_roomy(at, roomy);
    return stop < end - 1 && (stop == found || (stop < found && stop >= roomy));
}

/* From the start, and again from just after each find. */
static inline bool scans_agree(const char *start, const char *end)
{
    for (const char *at = start;; at++) {
        const char *found = abp_scan_plain(at, end);
        if (found != abp_scan_plain_scalar(at, end) || !roomy_scan_agrees(at, end, found))
            return false;
        at = found;
        if (at == end)
            break;
    }
    for (const char *at = start;; at++) {
        const char *found = abp_scan_pair(at, end);
        if (found != abp_scan_pair_scalar(at, end))
            return false;
        at = found;
        if (at == end)
            return true;
    }
}

#endif
