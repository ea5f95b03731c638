/* What a host expects of an import beyond the protocol's verdict. The corpus runner applies none.
 */
#ifndef ABP_RECONCILE_DEMAND_H
#define ABP_RECONCILE_DEMAND_H

#include "reconcile/import.h"

/* Whether an import that has passed meets them all. If not, it sets `unmet` and `at_fault`. */
bool abp_import_meets_demands(abp_pass *pass, const abp_host *host, abp_import *import);

#endif
