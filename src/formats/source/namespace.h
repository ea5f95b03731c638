/* Where a blueprint says that it was sealed from a source. Builds without formats know this too. */
#ifndef ABP_FORMATS_SOURCE_NAMESPACE_H
#define ABP_FORMATS_SOURCE_NAMESPACE_H

#include "grammar/names.h"
#include "json/value.h"

#define SOURCE_NAMESPACE "local.abp/source"

/* The body of the extension, of any type; NULL if the blueprint has none. */
static inline const abp_json *source_seal_of(const abp_json *root)
{
    return abp_json_get(abp_json_get(abp_json_get(root, ABP_M_EXTENSIONS), ABP_M_OPTIONAL),
                        SOURCE_NAMESPACE);
}

#endif
