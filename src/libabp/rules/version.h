/* The protocol's exact-version predicate (§10): one build, never a range. */
#ifndef ABP_RULES_VERSION_H
#define ABP_RULES_VERSION_H

#include "base/span.h"

bool abp_version_is_exact(abp_span version);

#endif
