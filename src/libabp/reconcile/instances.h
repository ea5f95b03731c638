/* Whether the instances and members that a procedure declares conform to its profile. */
#ifndef ABP_RECONCILE_INSTANCES_H
#define ABP_RECONCILE_INSTANCES_H

#include "reconcile/declaration.h"

/* The profile must have passed. */
bool abp_instances_check(abp_pass *pass, const abp_declaration *declared);

#endif
