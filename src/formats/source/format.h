/*
 * What a format's `read` works with. It validates the source and sets its name, version, record,
 * ports and capabilities. A new format is one more such file, and a line of the table in source.c.
 */
#ifndef ABP_FORMATS_SOURCE_FORMAT_H
#define ABP_FORMATS_SOURCE_FORMAT_H

#include "formats/source/source.h"
#include "formats/source/widen.h"

extern const source_format source_pixiecore, source_seihou;

/*
 * Names that a format makes up start with its own name and a dot. The source's are escaped so that
 * they never do.
 */
source_port source_made_up_port(source_job *job, const char *name, source_schema schema);
void source_add_made_up_capability(source_job *job, source *into, const char *name, abp_span text);

source_port source_own_port(source_job *job, const source *into, abp_span name,
                            source_schema schema);
void source_add_tool(source_job *job, source *into, abp_span name);

/* False, after a refusal, if `count` ports are more than a blueprint can have. */
bool source_has_room(source_job *job, const source *into, size_t count);

static inline void source_add_input(source *into, source_port port)
{
    abp_buffer_add(&into->inputs, &port, sizeof port);
}

/* Commits to a directory that the source draws on. */
bool source_add_module(source_job *job, source *into, const char *name, const char *directory);

#endif
