/* What a producer says of an agent in its own words (spec/negotiation.md). */
#ifndef ABP_ARTIFACT_ABOUT_H
#define ABP_ARTIFACT_ABOUT_H

#include "artifact/extensions.h"

#define ABP_ABOUT_NAMESPACE "local.abp/about"

/* The body of that extension, of any type; NULL if the blueprint has none. */
static inline const abp_json *abp_about(const abp_json *root)
{
    return abp_json_get(abp_region(root, ABP_M_OPTIONAL), ABP_ABOUT_NAMESPACE);
}

#endif
