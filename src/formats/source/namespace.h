/* What the seal of a PixieCore source says about its tools. Builds without formats know this too.
 */
#ifndef ABP_FORMATS_SOURCE_NAMESPACE_H
#define ABP_FORMATS_SOURCE_NAMESPACE_H

#include "artifact/extensions.h"

#define SOURCE_PIXIECORE "pixiecore"
#define SOURCE_ANY_TOOL SOURCE_PIXIECORE ".any-tool"

static inline bool source_is_pixiecore_seal(const abp_json *root)
{
    return abp_json_text_is(abp_json_get(abp_source_seal(root), "format"), SOURCE_PIXIECORE);
}

/* The capability by which a PixieCore seal permits every tool, or NULL. */
static inline const abp_json *source_any_tool_of(const abp_json *root)
{
    ABP_JSON_EACH (capability, abp_json_get(root, ABP_M_CAPABILITY_REQUIREMENTS))
        if (abp_json_text_is(abp_json_get(capability, ABP_M_OPERATION_FAMILY), SOURCE_ANY_TOOL))
            return source_is_pixiecore_seal(root) ? capability : NULL;
    return NULL;
}

#endif
