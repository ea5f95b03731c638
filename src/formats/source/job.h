/* What work on a source is given, and what it finds wrong. Nothing in this folder prints. */
#ifndef ABP_FORMATS_SOURCE_JOB_H
#define ABP_FORMATS_SOURCE_JOB_H

#include "base/finding.h"
#include "base/utf8.h"

/*
 * A function that takes a job returns false or NULL after adding a fault to it, or when the arena
 * has run out; check that first. All that it gives back lives in the arena.
 */
typedef struct source_job {
    abp_arena *arena;
    const char *modules; /* these three are directories, as seihou_options has them; or NULL */
    const char *schema;
    const char *dhall_cache;
    abp_buffer faults;   /* of abp_finding */
    abp_buffer notes;    /* likewise: what was done on the author's behalf */
    abp_buffer warnings; /* likewise: likely slips, which change no verdict */
    abp_buffer listed;   /* these two belong to watch.h */
    abp_buffer parsed;
    int sealed_by;    /* the mapping of a seal being verified, or 0. Later rules then only warn */
    bool undecided;   /* the faults are no verdict on the source */
    bool has_gap;     /* the seal's mapping leaves out commands that the source can run */
    bool has_dropped; /* some of what a draft says has given way to the source */
} source_job;

source_job source_job_new(abp_arena *arena);

/* These return false. */
bool source_refuse(source_job *job, abp_finding fault);
bool source_give_up(source_job *job, abp_finding fault);
bool source_cannot_read(source_job *job, const char *path, int error);

void source_note(source_job *job, const char *file, const char *format, ...) ABP_PRINTF(3, 4);

/* A name or key for a message, quoted so that it cannot pass for the words around it. */
const char *source_quote(abp_arena *arena, abp_span text);

#endif
