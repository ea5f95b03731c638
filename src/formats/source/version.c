#include "formats/source/version.h"

#include "formats/seihou/text.h"

static abp_span numbers_of(abp_span version)
{
    abp_span_take(&version, abp_span_of("v"));
    abp_span unbuilt = abp_span_split(&version, '+');
    return abp_span_split(&unbuilt, '-');
}

source_version_step source_version_step_of(abp_span before, abp_span after)
{
    if (!before.data || !after.data)
        return after.data ? SOURCE_VERSION_RISES : SOURCE_VERSION_UNORDERED;
    before = numbers_of(before);
    after = numbers_of(after);
    int order = seihou_is_version(before) && seihou_is_version(after)
                    ? seihou_compare_versions(before, after)
                    : 0;
    if (order == 0)
        return SOURCE_VERSION_UNORDERED;
    return order < 0 ? SOURCE_VERSION_RISES : SOURCE_VERSION_FALLS;
}
