/*
 * The main job: decode, negotiate, check signatures, and then what the verifier's owner expects.
 * abp_verify() is these two steps and abp_result_finish(); other calls put theirs between.
 */
#ifndef ABP_VERIFY_VERIFY_H
#define ABP_VERIFY_VERIFY_H

#include "verify/verifier.h"

/* Checks the arguments and begins the call. After false, the call ends with ABP_BAD_ARGUMENT. */
bool abp_verify_begin(abp_verifier *verifier, abp_kind kind, abp_span text, abp_result *result);

abp_status abp_verify_text(abp_verifier *verifier, abp_kind kind, abp_span text,
                           abp_result *result);

#endif
