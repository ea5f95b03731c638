/* The surfaces of the runner contract that belong to an import. */
#ifndef ABP_TESTKIT_CONFORMANCE_IMPORT_CASES_H
#define ABP_TESTKIT_CONFORMANCE_IMPORT_CASES_H

#include "testkit/conformance/surface.h"

surface_run surface_deployment_decode;
surface_run surface_intersect;
surface_run surface_compatibility;
surface_run surface_predicate;
surface_run surface_procedure;
surface_run surface_reconcile;

#endif
