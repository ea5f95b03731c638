/*
 * libabp: check one value against what a verified blueprint declares.
 *
 *     if (abp_check_value(blueprint, ABP_FOR_CALL, tool, json, size, result) == ABP_OK)
 *         puts(abp_result_approval(result));
 *
 * ABP_OK says that the blueprint declares this, not that it may happen: a call can still need an
 * approval or an authority, which is for the host to get.
 */
#ifndef ABP_CHECK_H
#define ABP_CHECK_H

#include "abp.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a value is for, and so what its name is. */
typedef enum abp_use {
    ABP_FOR_CALL = 0,   /* the arguments of the capability with this operation_family */
    ABP_FOR_RESULT = 1, /* its result */
    ABP_FOR_INPUT = 2,  /* the input port of this name */
    ABP_FOR_OUTPUT = 3  /* the output port, and each of its output_schema assertions */
} abp_use;

/*
 * Checks JSON text, in any layout, against the schema that an open blueprint declares for it. A
 * name that is not declared, or a value that breaks a limit, is ABP_UNMET; the findings then give
 * each place and limit, and quote no value. Text that is not JSON, or repeats a member's name, is
 * ABP_BAD_ARGUMENT.
 *
 * The blueprint is only read, so threads may share it. The work is done in the result's memory: a
 * result that has served a like value allocates nothing.
 */
ABP_API abp_status abp_check_value(const abp_artifact *blueprint, abp_use use, const char *name,
                                   const void *value, size_t size, abp_result *result);

/* After a check of a declared call: its approval_trait and authority_trait, such as "none". */
ABP_API const char *abp_result_approval(const abp_result *result);
ABP_API const char *abp_result_authority(const abp_result *result);

#ifdef __cplusplus
}
#endif

#endif
