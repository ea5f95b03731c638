/* The surfaces of federation: envelopes, state codecs, carriers and receipts. */
#ifndef ABP_TESTKIT_CONFORMANCE_FEDERATION_CASES_H
#define ABP_TESTKIT_CONFORMANCE_FEDERATION_CASES_H

#include "testkit/conformance/surface.h"

surface_run surface_federation_decode;
surface_run surface_verify_commitment;

#endif
