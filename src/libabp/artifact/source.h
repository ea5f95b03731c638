/* What a blueprint says of a source that it was sealed from. The library reads no source. */
#ifndef ABP_ARTIFACT_SOURCE_H
#define ABP_ARTIFACT_SOURCE_H

#include "artifact/extensions.h"

/* Where a blueprint says that it was sealed from another tool's source (spec/source.md). */
#define ABP_SOURCE_NAMESPACE "local.abp/source"

/* The body of that extension, of any type; NULL if the blueprint has none. */
static inline const abp_json *abp_source_seal(const abp_json *root)
{
    return abp_json_get(abp_region(root, ABP_M_OPTIONAL), ABP_SOURCE_NAMESPACE);
}

#define ABP_SOURCE_PIXIECORE "pixiecore"
#define ABP_ANY_TOOL ABP_SOURCE_PIXIECORE ".any-tool"

static inline bool abp_is_pixiecore_seal(const abp_json *root)
{
    return abp_json_text_is(abp_json_get(abp_source_seal(root), "format"), ABP_SOURCE_PIXIECORE);
}

/* The capability by which a PixieCore seal permits every tool, or NULL. */
static inline const abp_json *abp_any_tool_of(const abp_json *root)
{
    ABP_JSON_EACH (capability, abp_json_get(root, ABP_M_CAPABILITY_REQUIREMENTS))
        if (abp_json_text_is(abp_json_get(capability, ABP_M_OPERATION_FAMILY), ABP_ANY_TOOL))
            return abp_is_pixiecore_seal(root) ? capability : NULL;
    return NULL;
}

#endif
