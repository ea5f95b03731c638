/* The surfaces of the runner contract, and the running of one case on one of them. */
#ifndef ABP_TESTKIT_CONFORMANCE_DISPATCH_H
#define ABP_TESTKIT_CONFORMANCE_DISPATCH_H

#include "json/value.h"

/*
 * Runs a case and gives its complete result, which lives in `arena`. `files` is as in surface.h.
 * Any status but ABP_OK means that the case could not be judged; a denial is a result like any.
 */
abp_status dispatch_case(abp_arena *arena, const abp_index *files, abp_span surface_name,
                         const abp_json *input, const abp_json **result);

#endif
