#include "artifact/extensions.h"

enum { MOST_NAMESPACES = 32 };

/* The reference calls an empty object unknown_member, where the walker would miss members. */
bool abp_check_regions(abp_pass *pass, const abp_json *value)
{
    return value->size > 0 || abp_deny_at(pass, ABP_UNKNOWN_MEMBER, value,
                                          "expected the two members critical and optional");
}

bool abp_check_namespaces(abp_pass *pass, const abp_json *value)
{
    const abp_json *critical = abp_json_get(value, ABP_M_CRITICAL);
    const abp_json *optional = abp_json_get(value, ABP_M_OPTIONAL);
    if (abp_json_count(critical) + abp_json_count(optional) > MOST_NAMESPACES)
        return abp_deny_at(pass, ABP_INVALID_CARDINALITY, value, "expected at most 32 namespaces");
    ABP_JSON_EACH (body, optional)
        if (abp_json_find(critical, abp_json_name(body)))
            return abp_deny_at(pass, ABP_EXTENSION_DUPLICATE, body,
                               "the namespace is both critical and optional");
    return true;
}
