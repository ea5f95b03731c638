/* Spelling a source's names so that a blueprint can hold them. Replacing each %XX undoes it. */
#ifndef ABP_FORMATS_SOURCE_NAME_H
#define ABP_FORMATS_SOURCE_NAME_H

#include "rules/portability.h"

/* A path below the source, in any bytes, as a key of `files`. */
abp_span source_path_key(abp_arena *arena, abp_span relative);

/*
 * A name that passes the portability scan, and does not start with `reserved`, which may be NULL.
 * It is the name itself wherever that will do.
 */
abp_span source_escape(abp_arena *arena, abp_span name, const char *reserved,
                       abp_strictness strictness);

#endif
