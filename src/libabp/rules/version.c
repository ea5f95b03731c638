#include "rules/version.h"

static bool is_latest(abp_span version)
{
    static const char latest[] = "latest";
    for (size_t i = 0; i < version.size; i++)
        if (!latest[i] || abp_to_lower(version.data[i]) != latest[i])
            return false;
    return version.size == strlen(latest);
}

/* A wildcard counts only before the pre-release or build part. */
static bool has_wildcard(abp_span version)
{
    abp_span core = abp_span_split(&version, '-');
    for (abp_span rest = abp_span_split(&core, '+'); rest.data;) {
        abp_span segment = abp_span_split(&rest, '.');
        if (segment.size == 1 && abp_to_lower(segment.data[0]) == 'x')
            return true;
    }
    return false;
}

bool abp_version_is_exact(abp_span version)
{
    for (size_t i = 0; i < version.size; i++) {
        char c = version.data[i];
        if (!abp_is_letter(c) && !abp_is_digit(c) && c != '.' && c != '+' && c != '-')
            return false;
    }
    return version.size > 0 && !is_latest(version) && !has_wildcard(version);
}
