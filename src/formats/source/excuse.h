/* Telling a file whose text was only converted from one that was edited. Both are denied. */
#ifndef ABP_FORMATS_SOURCE_EXCUSE_H
#define ABP_FORMATS_SOURCE_EXCUSE_H

#include "formats/source/tree.h"

/* How an editor or Git has changed a file that had this digest, if that is all; or NULL. */
const char *source_excuse(const source_file *file, abp_span digest);

#endif
