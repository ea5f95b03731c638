/* Writing the checks of an evidence record. */
#ifndef ABP_RECONCILE_RECORD_H
#define ABP_RECONCILE_RECORD_H

#include "reconcile/procedure.h"

/* A check is opened, given the segments of its subject, given its detail, and closed with '}'. */
void abp_put_check(abp_buffer *out, const char *surface, bool verified);

/* Ends the subject, and returns `out` for the call that writes the detail. */
abp_buffer *abp_put_detail(abp_buffer *out);

/* The checks of a procedure that has passed, and then those of its builds. */
void abp_put_procedure_checks(abp_buffer *out, const abp_procedure *procedure);

#endif
