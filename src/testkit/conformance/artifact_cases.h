/* The surfaces that decode a blueprint and negotiate an artifact. */
#ifndef ABP_TESTKIT_CONFORMANCE_ARTIFACT_CASES_H
#define ABP_TESTKIT_CONFORMANCE_ARTIFACT_CASES_H

#include "artifact/sealed.h"
#include "testkit/conformance/surface.h"

surface_run surface_blueprint_decode;
surface_run surface_negotiate;

/* Decodes the input's bytes under its limits, and adds `digest` to the result. */
bool surface_decode(const surface_call *call, const abp_sealed_kind *kind, abp_sealed *sealed);

#endif
