#include "artifact/registry.h"

#define FEDERATION_PIN "sha-256:NgfEJT8JXJqRMpQS5TVBQDrk97-PzUtbgnRgWc8Dki0"

const abp_registration abp_registry[ABP_REGISTRY_SIZE] = {
    {ABP_OLD_FEDERATION_NAMESPACE, "deprecated", FEDERATION_PIN, ABP_OLD_FEDERATION_URI},
    {ABP_FEDERATION_NAMESPACE, "active", FEDERATION_PIN, ABP_FEDERATION_URI},
    {ABP_PROCEDURE_NAMESPACE, "active", "sha-256:ejV-S5zndDzvQ0hx2N90-rMGy3pjZCqSWPtcTDUSsWc",
     "https://baselabs.github.io/agent_blueprint_protocol/extensions/procedure"},
};

const abp_registration *abp_registry_find(abp_span name)
{
    for (size_t i = 0; i < ABP_REGISTRY_SIZE; i++)
        if (abp_span_is(name, abp_registry[i].name))
            return &abp_registry[i];
    return NULL;
}
