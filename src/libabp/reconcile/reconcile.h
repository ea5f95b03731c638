/* abp_reconcile() with its findings left open, for the command. */
#ifndef ABP_RECONCILE_RECONCILE_H
#define ABP_RECONCILE_RECONCILE_H

#include "reconcile/import.h"
#include "verify/verifier.h"

/*
 * `texts` are by abp_source. `import` lives as long as they do, until the verifier's next call, and
 * the verifier's pass holds any denial. A fault in the host file is ABP_BAD_ARGUMENT.
 */
abp_status abp_reconcile_texts(abp_verifier *verifier, const abp_span texts[ABP_SOURCE_COUNT],
                               abp_result *result, abp_import *import);

#endif
