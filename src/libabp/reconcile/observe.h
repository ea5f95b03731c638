/* Observing the tools of a deployment in lists of tools. */
#ifndef ABP_RECONCILE_OBSERVE_H
#define ABP_RECONCILE_OBSERVE_H

#include "reconcile/binding.h"
#include "tools/tools.h"

/* `deployment` has only been parsed. It is ABP_BAD_ARGUMENT, with a finding, if a bound tool has a
 * twin. */
abp_status abp_observe_tools(abp_pass *pass, const abp_tools *tools, const abp_json *deployment,
                             abp_observations *seen, abp_result *result);

#endif
