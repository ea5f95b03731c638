/*
 * The portability scan (protocol §14): names and value shapes that look like secrets, endpoints or
 * tenants. Every denial is forbidden_portable_value, with an empty subject.
 */
#ifndef ABP_RULES_PORTABILITY_H
#define ABP_RULES_PORTABILITY_H

#include "json/value.h"

typedef enum abp_strictness {
    ABP_STRICT,
    ABP_LENIENT, /* also passes any snake_case or kebab-case identifier, however long */
} abp_strictness;

/* Scans every string in `value` and every member name below it. NULL passes. */
bool abp_portability_check(abp_pass *pass, const abp_json *value, abp_strictness strictness);

/* Why a string or a member name would be denied, or NULL. The text is constant. */
const char *abp_portability_value_fault(abp_span text, abp_strictness strictness);
const char *abp_portability_name_fault(abp_span name);

/*
 * Whether a name spells a lower-case `word`, ignoring case, reading hyphens as underscores, and
 * with either all of the word's underscores or none.
 */
bool abp_name_spells(abp_span name, const char *word);

#endif
