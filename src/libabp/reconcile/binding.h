/* Whether a deployment binds this blueprint, with tools still as attested (protocol §10). */
#ifndef ABP_RECONCILE_BINDING_H
#define ABP_RECONCILE_BINDING_H

#include "artifact/sealed.h"

/* What a host has seen. The library reads no clock. */
typedef struct abp_observations {
    bool has_now;
    int64_t now;                 /* in seconds since 1970 */
    const abp_json *max_age_ms;  /* an integer; NULL or null for no limit */
    const abp_json *descriptors; /* an object from operation to digest; or NULL */
    const abp_json *stated;      /* another such object, which must match but covers nothing */
} abp_observations;

/* Which of the checks that rest on observations covered every tool. With no tools, neither did. */
typedef struct abp_coverage {
    bool staleness;
    bool descriptors;
} abp_coverage;

/*
 * Both artifacts have passed their structure and digest. A denial has an empty subject, and its
 * offset lies in the deployment.
 */
bool abp_bind(abp_pass *pass, const abp_sealed *blueprint, const abp_sealed *deployment,
              const abp_observations *seen, abp_coverage *coverage);

#endif
