/*
 * Noticing a file that changes while its source is read. A source is listed, parsed and hashed at
 * different moments, and its seal is true only if all three saw the same.
 */
#ifndef ABP_FORMATS_SOURCE_WATCH_H
#define ABP_FORMATS_SOURCE_WATCH_H

#include "crypto/digest.h"
#include "formats/source/job.h"

#include <sys/stat.h>

/* Notes how a file or directory stands now. */
void source_watch(source_job *job, const char *path);

/* Notes the bytes that a file had. It fits a file_witness, whose context is the job. */
void source_watch_bytes(void *context, const char *path, const struct stat *status, abp_span bytes);

/* Each gives up if a file has changed: one that was just hashed, or any that was noted. */
bool source_confirm_digest(source_job *job, const struct stat *status, const abp_digest *digest);
bool source_confirm_unchanged(source_job *job);

#endif
