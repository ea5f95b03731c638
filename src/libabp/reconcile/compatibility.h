/* Whether a host runs exactly the builds that a deployment names (protocol §10). */
#ifndef ABP_RECONCILE_COMPATIBILITY_H
#define ABP_RECONCILE_COMPATIBILITY_H

#include "json/value.h"

/*
 * `deployment` has passed its structure, and `observed` is an array of what the host runs. Each
 * build identity must equal exactly one observation. The offset of a denial lies in the deployment.
 */
bool abp_compatibility_check(abp_pass *pass, const abp_json *deployment, const abp_json *observed);

#endif
