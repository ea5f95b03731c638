/* Jobs made from the examples, plus edits in the form of test_edits(). */
#ifndef ABP_TESTS_FAULTS_INPUTS_H
#define ABP_TESTS_FAULTS_INPUTS_H

#include "faults/job.h"
#include "support/envelope.h"
#include "support/import.h"

/* The example draft, sealed and unsigned; and the signed example, with its digest put right. */
abp_span input_blueprint(const char *edits);
abp_span input_signed(const char *edits);
abp_span input_deployment(const char *edits);

/* A list of jobs that lasts. */
const job *input_list(const job *jobs, size_t count);

job input_import(const char *expected, const char *deployment_edits, const char *host_edits);
job input_receipt(const char *expected, const char *context_edits);

/* A blueprint with a critical extension, for a host that pins this schema and holds it. */
job input_extension(const char *expected, const char *schema, const char *body);

/* An import whose procedure has a document, and is composed to a depth of `levels`. */
job input_procedure(const char *expected, size_t levels, const char *host_edits);

#endif
