/* Whether a source's version is later than another's. Seihou allows any text as one. */
#ifndef ABP_FORMATS_SOURCE_VERSION_H
#define ABP_FORMATS_SOURCE_VERSION_H

#include "base/span.h"

typedef enum source_version_step {
    SOURCE_VERSION_FALLS,
    SOURCE_VERSION_RISES, /* also from none at all */
    SOURCE_VERSION_UNORDERED,
} source_version_step;

/* By their dotted numbers, without a "v" before them or a "-" or "+" part after. */
source_version_step source_version_step_of(abp_span before, abp_span after);

#endif
