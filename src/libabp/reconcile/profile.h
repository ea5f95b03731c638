/* A procedure's profile: whether it is accepted, and whether its roles make sense. */
#ifndef ABP_RECONCILE_PROFILE_H
#define ABP_RECONCILE_PROFILE_H

#include "reconcile/declaration.h"

/* Fills in the digest and the roles of a declaration whose structure has passed. */
bool abp_profile_check(abp_pass *pass, abp_declaration *declared, const abp_json *accepted);

/* Whether `accepted`, an array of digests, names the profile. */
bool abp_profile_check_accepted(abp_pass *pass, const abp_declaration *declared,
                                const abp_json *accepted);

#endif
