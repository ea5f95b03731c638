/* The surfaces of federation: envelopes, state codecs, carriers and receipts. */
#ifndef ABP_CLI_CONFORMANCE_FEDERATION_CASES_H
#define ABP_CLI_CONFORMANCE_FEDERATION_CASES_H

#include "cli/conformance/surface.h"

surface_run surface_federation_decode;
surface_run surface_verify_commitment;

#endif
