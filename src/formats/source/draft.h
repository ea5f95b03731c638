/* Joining a source with a draft, which supplies what the source cannot say. */
#ifndef ABP_FORMATS_SOURCE_DRAFT_H
#define ABP_FORMATS_SOURCE_DRAFT_H

#include "formats/source/source.h"

/*
 * A first draft, in the order of `starter`, whose other members it keeps. Every trait has its most
 * cautious value. NULL when out of memory.
 */
const abp_json *source_start_draft(abp_arena *arena, const source *from, const abp_json *starter);

/*
 * `draft` with the source's ports, capabilities and extension. Where the draft has an entry of the
 * same name, its traits stay; each other difference is noted under `path`. What has the wrong shape
 * is left alone, for sealing to deny. NULL when out of memory.
 */
const abp_json *source_fill_draft(source_job *job, const source *from, const abp_json *draft,
                                  const char *path);

#endif
