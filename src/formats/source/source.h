/*
 * Another tool's blueprint, read as what an ABP blueprint can say about it: its files, ports and
 * capabilities. spec/source.md has the rules, and format.h is where a format plugs in.
 */
#ifndef ABP_FORMATS_SOURCE_SOURCE_H
#define ABP_FORMATS_SOURCE_SOURCE_H

#include "formats/source/tree.h"

typedef struct source source;

/* A sentence on what the format's own policy says of a change. */
typedef const char *source_adviser(abp_arena *arena, const source *before, const source *after);

typedef struct source_format {
    const char *name;  /* in a seal */
    const char *title; /* for people */
    const char *shape; /* what a path of this format is, for people */
    int mapping; /* the latest. Any change to what a source gives is a new one, and the old stay */
    bool (*recognises)(abp_arena *arena, const char *path);
    bool (*read)(source_job *job, source *into);

    /* The key of the file that `record` is read from; NULL if a source is that file alone. */
    const char *record_file;

    /* For comparing two sources. */
    const char *tools_field;         /* of the record: the capabilities say all that it does */
    const char *const *inert_fields; /* of the record: they never reach the agent */
    source_adviser *advise;          /* or NULL */
} source_format;

/* Names are as a blueprint spells them. */
typedef struct source_port {
    abp_span name;
    const abp_json *schema;
    bool required;
    const char *lost; /* what the schema leaves unchecked, for people; NULL if nothing */
} source_port;

struct source {
    const char *path;
    const source_format *format; /* NULL if the path is of none */
    source_tree files;

    /* The rest is filled by source_read(). */
    int mapping;
    abp_span name;
    abp_span version;       /* may be absent */
    const abp_json *record; /* the blueprint in its own terms */
    source_tree modules;
    abp_buffer module_directories; /* of char * */
    abp_buffer inputs;             /* of source_port */
    source_port output;
    abp_index capabilities; /* sorted, each once, with no values */
    bool allows_any_tool;
    const abp_json *seal; /* the body of the extension */
};

/* Both return NULL if there is none. */
const source_format *source_format_at(abp_arena *arena, const char *path);
const source_format *source_format_named(abp_span name);

/* Lists the files at `path`, and reads none of them. */
bool source_open(source_job *job, const char *path, source *into);

/* Reads and validates a source that is open. */
bool source_read(source_job *job, source *into);

/* Both steps, for a path that must be of some format. */
bool source_load(source_job *job, const char *path, source *into);

/* Whether writing a file at `path` would add to the source or change it. */
bool source_would_hold(abp_arena *arena, const source *from, const char *path);

#endif
