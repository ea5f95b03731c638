/* The surfaces below the artifacts: bytes, digests, signatures, schemas and portability. */
#ifndef ABP_TESTKIT_CONFORMANCE_CORE_CASES_H
#define ABP_TESTKIT_CONFORMANCE_CORE_CASES_H

#include "testkit/conformance/surface.h"

surface_run surface_json_decode;
surface_run surface_canonicalization_encode;
surface_run surface_base64url_decode;
surface_run surface_digest_tagged;
surface_run surface_signature_verify;
surface_run surface_schema_validate;
surface_run surface_bounds_new;
surface_run surface_portability_scan;

/* Adds `strict_signature`, whatever the verdict was, if the case's entry has 64 signature bytes. */
void surface_put_strictness(const surface_call *call);

#endif
