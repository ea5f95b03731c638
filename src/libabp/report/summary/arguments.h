/* A capability's arguments and their limits, in words. */
#ifndef ABP_REPORT_SUMMARY_ARGUMENTS_H
#define ABP_REPORT_SUMMARY_ARGUMENTS_H

#include "report/page/page.h"
#include "json/value.h"

typedef enum abp_amount {
    ABP_NO_AMOUNT,   /* the line says nothing of numbers */
    ABP_CAPPED,      /* it is one number, and the line gives its upper limit in every call */
    ABP_MAY_BE_OPEN, /* it has no such limit, or can be of another type, or can come many times */
} abp_amount;

typedef struct abp_argument {
    abp_cell line; /* "cents: integer, at most 50,000" */
    abp_amount amount;
} abp_argument;

/*
 * At least one abp_argument for a bounded schema, with the members of each below it. A line never
 * states a limit that the schema lacks. A part that several share is spelt out once.
 */
abp_buffer abp_arguments_of(abp_arena *arena, const abp_json *schema);

#endif
