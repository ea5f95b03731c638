#include "demand/policy/policy.h"

/* Taking each piece as early as it fits leaves the most for the rest, so nothing is tried twice. */
static bool matches(abp_span pattern, abp_span name)
{
    if (!abp_span_take(&name, abp_span_split(&pattern, '*')))
        return false;
    while (pattern.data) {
        abp_span piece = abp_span_split(&pattern, '*');
        if (!pattern.data && name.size > piece.size)
            name = abp_span_after(name, name.size - piece.size);
        for (; !abp_span_take(&name, piece); name = abp_span_after(name, 1))
            if (name.size <= piece.size)
                return false;
    }
    return name.size == 0;
}

bool abp_matches_any(const abp_json *patterns, abp_span name)
{
    ABP_JSON_EACH (pattern, patterns)
        if (matches(abp_json_text(pattern), name))
            return true;
    return false;
}
