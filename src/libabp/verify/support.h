/* Checking a host's statement of support, strictly, since a slip would weaken negotiation. */
#ifndef ABP_VERIFY_SUPPORT_H
#define ABP_VERIFY_SUPPORT_H

#include "grammar/walk.h"

abp_check abp_support_check;

#endif
