/* An outcome, told to programs and to people. */
#ifndef ABP_REPORT_REPORT_H
#define ABP_REPORT_REPORT_H

#include "abp/report.h"
#include "report/cause/message.h"
#include "result/artifact.h"

/* The part of a call's options that chooses the format. */
static inline unsigned abp_format_of(unsigned options)
{
    return options & (ABP_COLOUR - 1U);
}

/* The JSON report (spec/report.md), safe to print and with no line break. `name` may be NULL. */
void abp_put_report(abp_buffer *out, const abp_outcome *outcome, const char *name, size_t line);

/* The same for what an open artifact keeps. */
void abp_put_evidence(abp_buffer *out, const abp_artifact *artifact);

/* A failure that has only a finding, such as that of a source. */
void abp_put_failure(abp_buffer *out, const abp_finding *cause);

/* Ends a line with `, signed by "a"` for each signature that counts, and other words for the rest.
 */
void abp_add_signers(abp_buffer *out, const abp_signer *signers, size_t count);

/* A finding as a command to GitHub Actions, which shows it on the file that is its input. */
void abp_add_annotation(abp_buffer *out, const abp_finding *finding);

/* What was not verified, as a wrapped list. */
void abp_add_gaps(abp_buffer *out, const abp_evidence *evidence);

/*
 * Adds the finding for the pass's denial, if `status` has one, which lies in `source`. For
 * ABP_BAD_ARGUMENT it is an error. Returns `status`.
 */
abp_status abp_add_denial(abp_result *result, abp_status status, const abp_pass *pass,
                          const abp_text *source);

/* The same for a setting that came with a call. The message too says where, after `title`. */
abp_status abp_refuse_setting(abp_result *result, abp_pass *pass, const abp_text *source,
                              const char *title);

#endif
