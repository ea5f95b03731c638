/* Checking a host's statement of support, strictly: a slip here would silently weaken negotiation.
 */
#ifndef ABP_VERIFY_SUPPORT_H
#define ABP_VERIFY_SUPPORT_H

#include "grammar/walk.h"

abp_check abp_support_check;

#endif
