/* What work on a source is given, and what it finds wrong. Nothing in this folder prints. */
#ifndef ABP_FORMATS_SOURCE_JOB_H
#define ABP_FORMATS_SOURCE_JOB_H

#include "base/buffer.h"
#include "base/utf8.h"

/* Its text may quote the input. */
typedef struct source_remark {
    const char *file;
    abp_place place; /* line 0 if it has none */
    const char *text;
    const char *help; /* or NULL */
} source_remark;

/*
 * A function that takes a job returns false or NULL after adding a fault to it, or when the arena
 * has run out; check that first. All that it gives back lives in the arena.
 */
typedef struct source_job {
    abp_arena *arena;
    const char *modules; /* these three are directories, as seihou_options has them; or NULL */
    const char *schema;
    const char *dhall_cache;
    abp_buffer faults;   /* of source_remark */
    abp_buffer notes;    /* likewise: what was done on the author's behalf */
    abp_buffer warnings; /* likewise: likely slips, which change no verdict */
    abp_buffer listed;   /* these two belong to watch.h */
    abp_buffer parsed;
    bool undecided;   /* the faults are no verdict on the source */
    bool has_dropped; /* some of what a draft says has given way to the source */
} source_job;

source_job source_job_new(abp_arena *arena);

/* These return false. */
bool source_refuse(source_job *job, source_remark fault);
bool source_give_up(source_job *job, source_remark fault);
bool source_cannot_read(source_job *job, const char *path, int error);

void source_note(source_job *job, const char *file, const char *format, ...) ABP_PRINTF(3, 4);

/* A name or key for a message, quoted so that it cannot pass for the words around it. */
const char *source_quote(abp_arena *arena, abp_span text);

/* Visits the items of a buffer that holds an array of `type`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type and a name being declared. */
#define SOURCE_EACH(type, item, buffer)                                                            \
    for (const type *item = (const void *)(buffer)->data,                                          \
                    *item##_end = item ? item + (buffer)->size / sizeof(type) : NULL;              \
         item != item##_end; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
