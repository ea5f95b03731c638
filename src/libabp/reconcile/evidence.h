/* The evidence record (protocol §13): what a pass checked, in order, and what it did not. */
#ifndef ABP_RECONCILE_EVIDENCE_H
#define ABP_RECONCILE_EVIDENCE_H

#include "reconcile/import.h"
#include "result/result.h"

/* Both write one object, for a pass that has succeeded. Its members are in no particular order. */
void abp_put_import_evidence(abp_buffer *out, const abp_import *import);
void abp_put_procedure_evidence(abp_buffer *out, const abp_procedure *procedure);

/* What a successful import leaves unverified beyond the host facts. Returns how many there are. */
size_t abp_import_gaps(const abp_import *import, const char *gaps[ABP_MAX_GAPS]);

#endif
