/* A broken limit of a schema, in words. They quote the schema, and of the value only names. */
#ifndef ABP_REPORT_BREACH_H
#define ABP_REPORT_BREACH_H

#include "report/cause/message.h"
#include "rules/breach.h"

/* The finding's input, pointer, place and message, and its help if a name seems misspelt. */
abp_finding abp_explain_breach(abp_arena *arena, const abp_text *source, const abp_schema *schema,
                               const abp_breach *breach);

/* "did you mean ...?" for the closest text that `names` has as a key; or NULL if none is close. */
const char *abp_suggest_key(const abp_index *names, abp_span typed);

#endif
