/* The surfaces of the runner contract that belong to an import. */
#ifndef ABP_CLI_CONFORMANCE_IMPORT_CASES_H
#define ABP_CLI_CONFORMANCE_IMPORT_CASES_H

#include "cli/conformance/surface.h"

surface_run surface_deployment_decode;
surface_run surface_intersect;
surface_run surface_compatibility;
surface_run surface_predicate;
surface_run surface_procedure;
surface_run surface_reconcile;

#endif
