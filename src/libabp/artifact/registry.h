/* The extension registry that the protocol's release ships (§8). */
#ifndef ABP_ARTIFACT_REGISTRY_H
#define ABP_ARTIFACT_REGISTRY_H

#include "base/span.h"

#define ABP_FEDERATION_NAMESPACE "io.github.baselabs/federation"
#define ABP_OLD_FEDERATION_NAMESPACE "com.example/federation"
#define ABP_PROCEDURE_NAMESPACE "io.github.baselabs/procedure"

#define ABP_FEDERATION_URI                                                                         \
    "https://baselabs.github.io/agent_blueprint_protocol/extensions/federation"
#define ABP_OLD_FEDERATION_URI "https://example.com/extensions/federation"

/* Every shipped entry is critical, is owned by the protocol, and was never promoted. */
typedef struct abp_registration {
    const char *name;
    const char *state;
    const char *schema_digest;
    const char *a2a_uri;
} abp_registration;

enum { ABP_REGISTRY_SIZE = 3 };

extern const abp_registration abp_registry[ABP_REGISTRY_SIZE];

const abp_registration *abp_registry_find(abp_span name);

#endif
