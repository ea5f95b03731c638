/* The source stage: whether a verified blueprint was sealed from exactly this source. */
#ifndef ABP_FORMATS_SOURCE_MATCH_H
#define ABP_FORMATS_SOURCE_MATCH_H

#include "formats/source/source.h"

/*
 * False with one fault in the job. Unless the job is undecided, the pass then has the denial. The
 * source is parsed only once its bytes are known to be the sealed ones. `input` names the file
 * that `root` was read from.
 */
bool source_match(source_job *job, abp_pass *pass, const abp_json *root, const char *input,
                  const char *path);

#endif
